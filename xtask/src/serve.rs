//! Serves `dist/`, and nothing else, on loopback.

use std::net::{Ipv4Addr, TcpListener};

use anyhow::{Context, Result};
use axum::http::{HeaderValue, header};
use tower_http::services::ServeDir;
use tower_http::set_header::SetResponseHeaderLayer;

const USUAL_PORT: u16 = 8080;
pub const ANY_FREE_PORT: u16 = 0;

pub fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}"))
    };
    port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(ANY_FREE_PORT)), bind)
}

pub fn run(listener: TcpListener) -> Result<()> {
    // A browser must not mix a rebuilt file with a cached one.
    let revalidate =
        SetResponseHeaderLayer::overriding(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    let site = axum::Router::new().fallback_service(ServeDir::new("dist")).layer(revalidate);
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    Ok(runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, site).await })?)
}
