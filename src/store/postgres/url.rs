//! Reads `database_url`. No error quotes it, since it may hold a password.

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use sea_orm::sqlx::ConnectOptions;
use sea_orm::sqlx::postgres::{PgConnectOptions, PgSslMode};
use url::Url;

use crate::store::pool::CACHED_STATEMENTS;

const AUTHORITY_OPTIONS: [&str; 3] = ["sslrootcert", "ssl-root-cert", "ssl-ca"];
/// The rest of what the driver knows. It would skip anything else, a mistyped `sslmode` included.
const OTHER_OPTIONS: [&str; 15] = [
    "sslmode",
    "ssl-mode",
    "sslcert",
    "ssl-cert",
    "sslkey",
    "ssl-key",
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "application_name",
    "options",
    "statement-cache-capacity",
];

pub(super) fn read(text: &str) -> Result<PgConnectOptions> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "postgres" | "postgresql"));
    let mut url = url.filter(|url| url.fragment().is_none()).context(
        "`database_url` must look like postgres://user:password@host/database, with special characters percent-encoded",
    )?;
    url.set_query(url.query().map(with_plus_signs_kept).as_deref());
    url.query_pairs().try_for_each(|(name, _)| check_option(&name))?;
    let options = PgConnectOptions::from_url(&url)
        .context("an option in `database_url` has a value that is not valid")?
        // PgBouncer refuses a client that sends this.
        .extra_float_digits(None)
        .statement_cache_capacity(CACHED_STATEMENTS)
        .disable_statement_logging();

    let verifies = matches!(options.get_ssl_mode(), PgSslMode::VerifyCa | PgSslMode::VerifyFull);
    let named = url.query_pairs().filter(|(name, _)| AUTHORITY_OPTIONS.contains(&&**name)).last();
    ensure!(
        verifies || named.is_none(),
        "`database_url` has `sslrootcert`, which would go unused; add `sslmode=verify-full`"
    );
    let file = named.map(|(_, file)| file.into_owned()).or(std::env::var("PGSSLROOTCERT").ok());
    Ok(match file.filter(|file| file != "system") {
        None if verifies => options.ssl_root_cert_from_pem(system_authorities()),
        _ => options,
    })
}

/// The driver reads the query as a form, where `+` is a space. That suits only `options`.
fn with_plus_signs_kept(query: &str) -> String {
    let keep = |pair: &str| match pair.starts_with("options") {
        true => pair.to_owned(),
        false => pair.replace('+', "%2B"),
    };
    query.split('&').map(keep).collect::<Vec<_>>().join("&")
}

fn check_option(name: &str) -> Result<()> {
    let known = || AUTHORITY_OPTIONS.into_iter().chain(OTHER_OPTIONS);
    if known().any(|known| known == name) || name.starts_with("options[") && name.ends_with(']') {
        return Ok(());
    }
    // Such a name is the end of a password.
    ensure!(!name.contains('@'), "the password in `database_url` must be percent-encoded");
    let nearest = known().min_by_key(|known| strsim::levenshtein(known, name)).unwrap_or_default();
    bail!("`database_url` has the unknown option {name:?}; remove it, or did you mean `{nearest}`?")
}

/// The driver has the public authorities built in. Its feature for the system's would drop those,
/// so these are added as one more file.
fn system_authorities() -> Vec<u8> {
    let found = rustls_native_certs::load_native_certs().certs.into_iter();
    // One that the driver cannot use would fail every connection.
    let usable = found.filter(|der| rustls::RootCertStore::empty().add(der.clone()).is_ok());
    let as_pem = |text| format!("-----BEGIN CERTIFICATE-----\n{text}\n-----END CERTIFICATE-----\n");
    usable.map(|der| as_pem(BASE64_STANDARD.encode(der))).collect::<String>().into_bytes()
}

#[cfg(test)]
mod tests {
    use sea_orm::sqlx::ConnectOptions;

    #[test]
    fn a_plus_sign_in_a_password_is_no_space() {
        let options =
            super::read("postgres://127.0.0.1/db?password=a+b&options=-c+geqo=off").unwrap();
        assert_eq!(options.to_url_lossy().password(), Some("a%2Bb"));
        assert!(options.get_options().unwrap().ends_with("-c geqo=off"));
    }
}
