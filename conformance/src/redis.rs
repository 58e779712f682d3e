//! A real `redis-server` of this test's own, on a free loopback port.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use crate::{Wire, request};

const MISSING: &str = "Redis 8.8 must be on PATH; `cargo xtask test` installs it and puts it there";

pub struct Redis {
    server: Child,
    pub port: u16,
    pub client: Connection,
}

pub struct Connection(BufReader<TcpStream>);

impl Redis {
    pub fn start() -> Self {
        // Two tests must not be handed the same port between its release and the server's bind.
        static STARTING: Mutex<()> = Mutex::new(());
        let _turn = STARTING.lock();
        let probe = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|listener| listener.local_addr());
        let port = probe.expect("a free loopback port").port();
        let server = Command::new("redis-server")
            .args([
                "--bind",
                "127.0.0.1",
                "--port",
                &port.to_string(),
                "--save",
                "",
                "--enable-debug-command",
                "local",
            ])
            // SORT ALPHA follows the locale.
            .env("LC_ALL", "C")
            .current_dir(std::env::temp_dir())
            .args(["--dbfilename", &format!("quicklist-never-written-{port}.rdb")])
            .stdout(Stdio::null())
            .spawn()
            .expect(MISSING);
        let mut redis = Self { server, port, client: Connection::open(port) };
        let Wire::Bulk(info) = redis.client.call(&["INFO", "server"]) else { panic!("no INFO") };
        assert!(String::from_utf8_lossy(&info).contains("redis_version:8.8."), "{MISSING}");
        redis
    }

    pub fn connect(&self) -> Connection {
        Connection::open(self.port)
    }

    /// A connection that gets the replication stream from now on.
    pub fn replica(&mut self) -> Connection {
        self.client.call(&[
            "CONFIG",
            "SET",
            "rdb-del-sync-files",
            "yes",
            "repl-ping-replica-period",
            "100000",
        ]);
        let (mut replica, mut header) = (self.connect(), String::new());
        replica.send(&["SYNC"]);
        // Empty lines come until the snapshot is ready, which has no line end of its own.
        while header.trim().is_empty() {
            assert!(replica.0.read_line(&mut header).is_ok_and(|bytes| bytes > 0), "no snapshot");
        }
        let length = header.trim()[1..].parse().expect("a snapshot's length");
        replica.0.read_exact(&mut vec![0; length]).expect("a snapshot");
        replica
    }

    /// What the real redis-cli prints for these lines, in its terminal format.
    pub fn cli(&self, options: &[&str], lines: &str) -> String {
        let mut cli = Command::new("redis-cli")
            .args(["-p", &self.port.to_string(), "--no-raw"])
            .args(options)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect(MISSING);
        writeln!(cli.stdin.take().expect("a pipe"), "{lines}").expect("redis-cli reads");
        String::from_utf8_lossy(&cli.wait_with_output().expect("redis-cli ends").stdout).into()
    }
}

impl Drop for Redis {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).expect("the server stops");
    }
}

impl Connection {
    pub fn open(port: u16) -> Self {
        for _ in 0..1000 {
            if let Ok(stream) = TcpStream::connect((Ipv4Addr::LOCALHOST, port)) {
                stream.set_nodelay(true).expect("a socket option");
                stream.set_read_timeout(Some(Duration::from_secs(30))).expect("a timeout");
                return Self(BufReader::new(stream));
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("the server did not start");
    }

    pub fn send(&mut self, words: &[impl AsRef<[u8]>]) {
        self.send_bytes(&request(words)).expect("the server reads");
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) -> std::io::Result<()> {
        self.0.get_mut().write_all(bytes)
    }

    pub fn pipeline(&mut self, commands: &[repl::Words]) -> Vec<Wire> {
        let requests: Vec<Vec<u8>> = commands.iter().map(|words| request(words)).collect();
        self.send_bytes(&requests.concat()).expect("the server reads");
        commands.iter().map(|_| self.receive()).collect()
    }

    /// Says that nothing more will be sent, and gives all that comes until the server closes.
    pub fn finish(mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        // Both fail if the server has already reset the connection.
        _ = self.0.get_ref().shutdown(std::net::Shutdown::Write);
        _ = self.0.read_to_end(&mut bytes);
        bytes
    }

    pub fn receive(&mut self) -> Wire {
        Wire::read(&mut self.0)
    }

    pub fn call(&mut self, words: &[impl AsRef<[u8]>]) -> Wire {
        self.send(words);
        self.receive()
    }
}
