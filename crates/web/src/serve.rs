//! A static server for trying a page on this computer.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use percent_encoding::percent_decode_str;
use tiny_http::{Header, Response};

/// With these a browser allows threads. `_headers` has them for real hosts.
const ISOLATION: [(&str, &str); 2] =
    [("Cross-Origin-Opener-Policy", "same-origin"), ("Cross-Origin-Embedder-Policy", "require-corp")];

#[derive(clap::Args)]
pub(crate) struct Hosting {
    /// 0 is any that is free. A browser keeps the worlds of each port apart
    #[arg(long, default_value_t = 8030)]
    port: u16,
    /// Leave out the headers that allow threads, as a plain static host does
    #[arg(long)]
    plain: bool,
}

pub(crate) struct Server {
    listener: tiny_http::Server,
    is_isolated: bool,
}

impl Hosting {
    pub(crate) fn listen(&self) -> Result<Server> {
        let listener = tiny_http::Server::http((Ipv4Addr::LOCALHOST, self.port)).map_err(|cause| {
            anyhow!("cannot listen on port {}: {cause}. Choose another with --port", self.port)
        })?;
        Ok(Server { listener, is_isolated: !self.plain })
    }
}

impl Server {
    /// Prints the address, and goes on until the program is ended.
    pub(crate) fn serve(&self, folder: &Path) -> Result<()> {
        ensure!(folder.join("index.html").is_file(), "{} has no page: build one first", folder.display());
        println!("http://{}/", self.listener.server_addr());
        for request in self.listener.incoming_requests() {
            let path = file_for(request.url()).map(|path| folder.join(path)).filter(|path| path.is_file());
            let Some((file, path)) = path.and_then(|path| Some((File::open(&path).ok()?, path))) else {
                drop(request.respond(Response::empty(404)));
                continue;
            };
            let usual = [("Content-Type", media_type(&path)), ("Cache-Control", "no-cache")];
            let headers = usual.into_iter().chain(ISOLATION.into_iter().filter(|_| self.is_isolated));
            let headers = headers.filter_map(|(name, value)| Header::from_bytes(name, value).ok());
            // A browser that has gone needs no answer.
            drop(request.respond(headers.fold(Response::from_file(file), Response::with_header)));
        }
        Ok(())
    }
}

/// A path within the folder.
fn file_for(url: &str) -> Option<PathBuf> {
    let decoded = percent_decode_str(url.split('?').next()?.strip_prefix('/')?).decode_utf8().ok()?;
    let path = PathBuf::from(if decoded.is_empty() { "index.html" } else { &decoded });
    path.components().all(|part| matches!(part, Component::Normal(_))).then_some(path)
}

fn media_type(path: &Path) -> &'static str {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("png") => "image/png",
        Some("jpg") => "image/jpeg",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_address_leads_out_of_the_folder() {
        assert_eq!(file_for("/?x"), Some("index.html".into()));
        assert_eq!(file_for("/files/my%20brick.png?v=1"), Some("files/my brick.png".into()));
        for url in ["/../secret", "/files/%2e%2e/%2e%2e/secret", "//secret", "/%2fsecret", "secret"] {
            assert_eq!(file_for(url), None, "{url}");
        }
    }
}
