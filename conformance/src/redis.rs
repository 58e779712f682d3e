//! A real `redis-server` of this test's own, on a free loopback port.

use std::io::{BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use crate::Wire;

const MISSING: &str = "Redis 8.8 must be on PATH; `cargo xtask test` installs it and puts it there";

pub struct Redis {
    server: Child,
    port: u16,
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
                "--rdbcompression",
                "no",
            ])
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

    /// What the real redis-cli prints for these lines, in its terminal format.
    pub fn cli(&self, lines: &str) -> String {
        let mut cli = Command::new("redis-cli")
            .args(["-p", &self.port.to_string(), "--no-raw"])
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
    fn open(port: u16) -> Self {
        for _ in 0..1000 {
            if let Ok(stream) = TcpStream::connect((Ipv4Addr::LOCALHOST, port)) {
                stream.set_read_timeout(Some(Duration::from_secs(60))).expect("a timeout");
                return Self(BufReader::new(stream));
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("redis-server did not start");
    }

    pub fn send(&mut self, words: &[impl AsRef<[u8]>]) {
        let mut request = format!("*{}\r\n", words.len()).into_bytes();
        for word in words.iter().map(AsRef::as_ref) {
            request.extend([format!("${}\r\n", word.len()).as_bytes(), word, b"\r\n"].concat());
        }
        self.0.get_mut().write_all(&request).expect("Redis reads");
    }

    pub fn receive(&mut self) -> Wire {
        Wire::read(&mut self.0)
    }

    pub fn call(&mut self, words: &[impl AsRef<[u8]>]) -> Wire {
        self.send(words);
        self.receive()
    }
}
