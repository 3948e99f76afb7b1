//! Reading a `postgres://` address, so that the connection is as safe as it seems to ask.

use std::env;
use std::net::IpAddr;

use sqlx::ConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use tracing::subscriber::{NoSubscriber, with_default};
use url::Url;

use crate::database::error::OpenError;

/// Safeguards that the driver would drop without a word: each key, its variable in the
/// environment, and the values that ask for nothing.
const UNSUPPORTED: [(&str, &str, &[&str]); 6] = [
    ("channel_binding", "PGCHANNELBINDING", &["disable", "prefer"]),
    ("gssencmode", "PGGSSENCMODE", &["disable", "prefer"]),
    ("require_auth", "PGREQUIREAUTH", &[]),
    ("requirepeer", "PGREQUIREPEER", &[]),
    ("sslcrl", "PGSSLCRL", &[]),
    ("sslcrldir", "PGSSLCRLDIR", &[]),
];

pub(crate) fn options(address: &str) -> Result<PgConnectOptions, OpenError> {
    let url = Url::parse(address).map_err(refused)?;
    let given = |keys: &[&str]| {
        let pair = url.query_pairs().filter(|(key, _)| keys.contains(&&**key)).last();
        pair.map(|(_, value)| value.into_owned())
    };
    for (key, variable, harmless) in UNSUPPORTED {
        let asked = given(&[key]).or_else(|| env::var(variable).ok());
        if asked.is_some_and(|value| !harmless.contains(&value.as_str())) {
            return Err(refused(format_args!(
                "cutcard cannot keep to its {key}; leave that out, and use sslmode=verify-full"
            )));
        }
    }
    // The driver logs whatever it does not understand, such as `sslpassword` or a line of `.pgpass`.
    let options = with_default(NoSubscriber::new(), || PgConnectOptions::from_url(&url));
    // PgBouncer refuses the parameter, and no column here holds a float.
    let options = options.map_err(refused)?.extra_float_digits(None);

    let target = given(&["hostaddr"]).or_else(|| env::var("PGHOSTADDR").ok());
    let target = target.as_deref().unwrap_or(options.get_host());
    let is_socket = options.get_socket().is_some() || target.starts_with('/');
    let is_here = is_socket
        || target.eq_ignore_ascii_case("localhost")
        || target.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
    let has_root = given(&["sslrootcert", "ssl-root-cert", "ssl-ca"]).is_some()
        || (env::var_os("PGSSLROOTCERT").is_some() && !is_socket);
    let names_mode = given(&["sslmode", "ssl-mode"]).is_some();
    let mode = match options.get_ssl_mode() {
        PgSslMode::Disable if names_mode && has_root => {
            return Err(refused("it has a root certificate and sslmode=disable; leave one out"));
        }
        mode @ PgSslMode::VerifyFull => mode,
        mode @ PgSslMode::VerifyCa if names_mode => mode,
        // At the near end of a tunnel, no name would match.
        _ if has_root && is_here => PgSslMode::VerifyCa,
        mode if !has_root && (is_here || names_mode) => mode,
        _ => PgSslMode::VerifyFull,
    };
    Ok(options.ssl_mode(mode))
}

fn refused(cause: impl ToString) -> OpenError {
    OpenError::Database(cause.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_host_is_verified_unless_its_address_says_otherwise() {
        for (rest, mode) in [
            ("db.example/house", "VerifyFull"),
            ("10.0.0.5/house", "VerifyFull"),
            ("localhost/house?hostaddr=10.0.0.5", "VerifyFull"),
            ("localhost/house?host=db.example", "VerifyFull"),
            ("db.example/house?sslmode=require&sslrootcert=root.pem", "VerifyFull"),
            ("db.example/house?sslmode=allow&sslrootcert=root.pem", "VerifyFull"),
            ("db.example/house?sslmode=verify-ca&sslrootcert=root.pem", "VerifyCa"),
            ("db.example/house?sslmode=require", "Require"),
            ("db.example/house?sslmode=disable", "Disable"),
            ("127.0.0.1/house?sslmode=require&sslrootcert=root.pem", "VerifyCa"),
            ("localhost/house", "Prefer"),
            ("[::1]/house", "Prefer"),
            ("/house?host=/run/postgresql", "Prefer"),
        ] {
            let chosen = options(&format!("postgres://{rest}")).unwrap().get_ssl_mode();
            assert_eq!(format!("{chosen:?}"), mode, "{rest}");
        }
    }
}
