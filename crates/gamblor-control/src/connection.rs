//! Requests to one address, with a token that goes nowhere else.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use gamblor_table::{Error as InputError, Result as InputResult};
use serde_json::Value;
use ureq::Agent;
use ureq::http::Uri;
use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};

use crate::error::{Error, Result};

/// The most bytes in a reply. A day's history of a sensor that changes every second takes 6 MiB.
const LARGEST_REPLY: u64 = 16 << 20;

/// Requests are small, and each new connection clears a buffer of this many bytes.
const SEND_BUFFER: usize = 16 << 10;

/// A long-lived access token. It cannot be printed.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    /// The token in this text, without the space around it.
    pub fn new(text: &str) -> InputResult<Self> {
        let token = text.trim();
        if token.is_empty() {
            return Err(InputError::input("the token is empty"));
        }
        if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(InputError::input("the token must be one line of letters, digits and signs, with no spaces"));
        }
        Ok(Self(token.to_owned()))
    }

    /// A server may repeat what it was sent, and a message may quote the server.
    fn remove_from(&self, text: &str) -> String {
        text.replace(&self.0, "[token]")
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

/// What a server answered.
pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) body: String,
}

/// The way to one server. It follows no redirect, uses no proxy, and verifies certificates.
pub struct Connection {
    url: String,
    token: Token,
    agent: Agent,
}

impl Connection {
    /// Prepares requests to `url`, each of which may take `timeout` in all. Nothing is sent yet.
    ///
    /// With `authorities`, which is PEM text, those certificates are trusted in place of the public ones.
    pub fn new(url: &str, token: Token, timeout: Duration, authorities: Option<&str>) -> InputResult<Self> {
        let roots = authorities.map_or(Ok(RootCerts::WebPki), certificates)?;
        #[allow(deprecated, reason = "ring lacks only post-quantum key exchange, and builds far sooner than AWS-LC")]
        let cryptography = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography).root_certs(roots).build();
        let config = Agent::config_builder()
            .tls_config(tls)
            .proxy(None)
            .max_redirects(0)
            .output_buffer_size(SEND_BUFFER)
            .http_status_as_error(false)
            .timeout_global(Some(timeout))
            .user_agent(concat!("gamblor/", env!("CARGO_PKG_VERSION")))
            .build();
        Ok(Self { url: base_url(url)?, token, agent: config.new_agent() })
    }

    /// Sends a POST if there is a body, and else a GET.
    pub(crate) fn request(&self, path: &str, body: Option<&Value>) -> Result<Reply> {
        let url = format!("{}{path}", self.url);
        let bearer = format!("Bearer {}", self.token.0);
        let sent = match body {
            None => self.agent.get(url).header("Authorization", bearer).call(),
            Some(body) => {
                let request = self.agent.post(url).header("Authorization", bearer);
                request.content_type("application/json").send(body.to_string())
            }
        };
        let mut response = sent.map_err(|error| self.failure(&error))?;
        let status = response.status().as_u16();
        let body = response.body_mut().with_config().limit(LARGEST_REPLY).lossy_utf8(true).read_to_string();
        let body = body.map_err(|error| self.failure(&error))?;
        Ok(Reply { status, body: self.token.remove_from(&body) })
    }

    fn failure(&self, error: &ureq::Error) -> Error {
        let url = self.token.remove_from(&self.url);
        let cause = self.token.remove_from(&error.to_string());
        match error {
            ureq::Error::Timeout(_) => Error::outage(format!("{url} did not answer in time")),
            ureq::Error::BodyExceedsLimit(_) => {
                Error::outage(format!("{url} sent a reply of more than {} MiB", LARGEST_REPLY >> 20))
            }
            _ if is_tls_failure(error) => Error::mistake(format!(
                "no secure connection to {url} could be made ({cause}); if your own authority signed its certificate, \
                 name that in `ca-file`"
            )),
            _ => Error::outage(format!("cannot reach {url} ({cause})")),
        }
    }
}

fn is_tls_failure(error: &ureq::Error) -> bool {
    match error {
        ureq::Error::Io(cause) => cause.get_ref().is_some_and(|inner| inner.is::<rustls::Error>()),
        other => matches!(other, ureq::Error::Tls(_) | ureq::Error::Rustls(_)),
    }
}

/// The address up to where `/api` follows. An error does not quote it, since it may hold a password.
fn base_url(url: &str) -> InputResult<String> {
    let url = url.trim().trim_end_matches('/');
    let is_plain = url.parse::<Uri>().is_ok_and(|uri| {
        let has_host = uri.host().is_some_and(|host| !host.is_empty());
        has_host && matches!(uri.scheme_str(), Some("http" | "https")) && !url.contains(['@', '?', '#'])
    });
    if !is_plain {
        return Err(InputError::input(
            "the url must be like http://HOST:8123 or https://HOST, with no user and no query",
        ));
    }
    Ok(url.strip_suffix("/api").unwrap_or(url).to_owned())
}

fn certificates(pem: &str) -> InputResult<RootCerts> {
    let mut certificates = Vec::new();
    for item in parse_pem(pem.as_bytes()) {
        if let Ok(PemItem::Certificate(certificate)) = item {
            certificates.push(certificate);
        }
    }
    if certificates.is_empty() {
        return Err(InputError::input("`ca-file` holds no certificate in PEM format"));
    }
    Ok(RootCerts::new_with_certs(&certificates))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_plain_http_or_https() {
        assert_eq!(base_url("http://127.0.0.1:8123/").unwrap(), "http://127.0.0.1:8123");
        assert_eq!(base_url("https://127.0.0.1/core/api/").unwrap(), "https://127.0.0.1/core");
        for url in ["", "127.0.0.1:8123", "ftp://127.0.0.1", "http://me:word@127.0.0.1", "http://127.0.0.1?a=word"] {
            assert!(!base_url(url).unwrap_err().to_string().contains("word"), "{url}");
        }
    }

    #[test]
    fn a_token_is_neither_printed_nor_quoted() {
        assert_eq!(format!("{:?}", Token::new(" abc.def\r\n").unwrap()), "Token(..)");
        assert!(!Token::new("abc\ndef").unwrap_err().to_string().contains("abc"));
    }
}
