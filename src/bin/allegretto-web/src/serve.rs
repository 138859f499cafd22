//! A web server for trying the game. Only this machine can reach it.

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use anyhow::{Context, Result};
use axum::Router;
use axum::http::{HeaderValue, header};
use tower_http::services::ServeDir;
use tower_http::set_header::SetResponseHeaderLayer;

pub fn listen(port: u16) -> Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot serve at port {port}; choose another with --port"))
}

/// Serves until the process is ended.
pub fn run(listener: TcpListener, folder: &Path) -> Result<()> {
    // A reload is to show the latest build.
    let fresh = HeaderValue::from_static("no-store");
    let site = Router::new()
        .fallback_service(ServeDir::new(folder))
        .layer(SetResponseHeaderLayer::overriding(header::CACHE_CONTROL, fresh));
    listener.set_nonblocking(true)?;
    println!("Serving http://{}/ until Ctrl+C", listener.local_addr()?);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        Ok(axum::serve(tokio::net::TcpListener::from_std(listener)?, site).await?)
    })
}
