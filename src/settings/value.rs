//! How each type of setting is read from text.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use bytesize::ByteSize;
use ipnet::IpNet;
use url::Url;

pub(super) trait SettingValue: Sized {
    fn read(text: &str) -> Result<Self>;
}

/// A setting that may hold a password, and so is never shown.
#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(…)")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogFormat {
    Text,
    Json,
}

/// IP addresses and ranges, with commas between them.
#[derive(Clone, Debug)]
pub struct Networks(Vec<IpNet>);

impl Networks {
    pub fn contains(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&address))
    }
}

macro_rules! by_from_str {
    ($($type:ty),*) => {
        $(impl SettingValue for $type {
            fn read(text: &str) -> Result<Self> {
                Ok(text.parse()?)
            }
        })*
    };
}

by_from_str!(String, PathBuf, bool, Url);

impl SettingValue for SocketAddr {
    fn read(text: &str) -> Result<Self> {
        text.parse().context("expected an IP address and a port, such as 127.0.0.1:8080")
    }
}

impl SettingValue for usize {
    fn read(text: &str) -> Result<Self> {
        Ok(text.parse::<NonZero<usize>>().context("expected a whole number above zero")?.get())
    }
}

impl SettingValue for Duration {
    fn read(text: &str) -> Result<Self> {
        const ALLOWED: std::ops::RangeInclusive<Duration> =
            Duration::from_millis(1)..=Duration::from_secs(3650 * 24 * 3600);
        let duration =
            humantime::parse_duration(text).context("expected a time such as 1500ms, 5s or 2m")?;
        ensure!(ALLOWED.contains(&duration), "expected a time from 1ms to 3650days");
        Ok(duration)
    }
}

impl SettingValue for ByteSize {
    fn read(text: &str) -> Result<Self> {
        let size = text.parse::<Self>().ok().filter(|size| size.as_u64() > 0);
        size.context("expected a size such as 512KiB or 100MiB")
    }
}

impl SettingValue for Networks {
    fn read(text: &str) -> Result<Self> {
        let network = |text: &str| {
            let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from)).ok();
            network.with_context(|| {
                format!("expected an IP address or a range such as 10.0.0.0/8, not {text:?}")
            })
        };
        text.split(',').map(str::trim).map(network).collect::<Result<_>>().map(Self)
    }
}

impl SettingValue for Secret {
    fn read(text: &str) -> Result<Self> {
        Ok(Self(text.to_owned()))
    }
}

impl SettingValue for LogFormat {
    fn read(text: &str) -> Result<Self> {
        match text {
            "text" => Ok(Self::Text),
            "json" => Ok(Self::Json),
            _ => bail!("expected `text` or `json`"),
        }
    }
}

impl<T: SettingValue> SettingValue for Option<T> {
    fn read(text: &str) -> Result<Self> {
        (!text.is_empty()).then(|| T::read(text)).transpose()
    }
}
