//! Where a request came from and was sent to, with or without a proxy in between.

use std::net::{IpAddr, SocketAddr};

use actix_web::HttpRequest;
use actix_web::http::header::{self, AsHeaderName};
use actix_web::http::uri::Authority;

use crate::model::{Code, Result};
use crate::settings::Settings;

pub(super) fn header_text(request: &HttpRequest, name: impl AsHeaderName) -> Option<&str> {
    request.headers().get(name)?.to_str().ok()
}

/// A forged `X-Forwarded-Proto` can only make the forger's own cookie and links stricter.
pub(super) fn is_https(request: &HttpRequest, settings: &Settings) -> bool {
    match &settings.public_url {
        Some(url) => url.scheme() == "https",
        None => header_text(request, "x-forwarded-proto") == Some("https"),
    }
}

/// What published asset URLs start with.
pub(super) fn asset_origin(request: &HttpRequest, settings: &Settings) -> String {
    settings.asset_url.as_ref().map_or_else(|| own_origin(request, settings), without_last_slash)
}

/// Everywhere that the public is sent for themes and their files.
pub(super) fn public_origins(request: &HttpRequest, settings: &Settings) -> [String; 2] {
    [asset_origin(request, settings), own_origin(request, settings)]
}

fn without_last_slash(url: &impl AsRef<str>) -> String {
    url.as_ref().trim_end_matches('/').to_owned()
}

pub(super) fn own_origin(request: &HttpRequest, settings: &Settings) -> String {
    if let Some(url) = &settings.public_url {
        return without_last_slash(url);
    }
    let is_host =
        |host: &&str| host.len() < 300 && !host.contains('@') && host.parse::<Authority>().is_ok();
    let host =
        header_text(request, header::HOST).filter(is_host).unwrap_or(request.app_config().host());
    [if is_https(request, settings) { "https://" } else { "http://" }, host].concat()
}

/// Refuses a write that a page on another origin had a browser send.
///
/// A request with neither header is not from a browser, so no cookie came along unasked.
pub(super) fn check_same_origin(request: &HttpRequest, settings: &Settings) -> Result<()> {
    let is_ours = |origin: &str| {
        let public = settings.public_url.as_ref().map(|url| url.origin().ascii_serialization());
        let host = origin.split_once("://").map(|(_, host)| host);
        public.as_deref() == Some(origin)
            || host.is_some() && host == header_text(request, header::HOST)
    };
    let allowed =
        match (header_text(request, "sec-fetch-site"), request.headers().get(header::ORIGIN)) {
            _ if request.method().is_safe() => true,
            (Some(site), _) => matches!(site, "same-origin" | "none"),
            (None, Some(origin)) => origin.to_str().is_ok_and(is_ours),
            (None, None) => true,
        };
    match allowed {
        true => Ok(()),
        false => Err(Code::Forbidden.because(
            "This write came from a page on another origin. Use a token, or set `public_url` if a proxy changes the host.",
        )),
    }
}

/// The nearest sender that is not a trusted proxy. What it says of senders before it may be forged.
pub(super) fn client_address(request: &HttpRequest, settings: &Settings) -> String {
    let Some(peer) = request.peer_addr() else { return "an unknown address".to_owned() };
    let is_proxy = |distance: usize, address: IpAddr| match &settings.trusted_proxies {
        Some(proxies) => proxies.contains(address),
        None => distance == 0 && settings.public_url.is_some(),
    };
    let lines = request.headers().get_all("x-forwarded-for").rev();
    let hops = lines.flat_map(|line| line.as_bytes().rsplit(|byte| *byte == b','));
    let mut sender = peer.ip().to_canonical();
    for (distance, earlier) in hops.map_while(hop_address).enumerate() {
        if !is_proxy(distance, sender) {
            break;
        }
        sender = earlier.to_canonical();
    }
    sender.to_string()
}

/// Some load balancers add the client's port.
fn hop_address(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
}
