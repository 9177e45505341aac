//! Re-checks the certificates of `grundy`.

/// What a valid certificate establishes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Established(String);

/// Why a certificate was not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rejection {
    /// The format is one that this verifier does not know.
    UnknownVersion(String),
}

impl Rejection {
    /// Whether the certificate asks for absurd work, as opposed to being invalid.
    pub fn is_refusal(&self) -> bool {
        false
    }
}

impl std::fmt::Display for Established {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::fmt::Display for Rejection {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Rejection::UnknownVersion(version) = self;
        write!(out, "unknown version `{version}`")
    }
}

/// Checks a certificate.
pub fn verify(text: &str) -> Result<Established, Rejection> {
    Err(Rejection::UnknownVersion(text.lines().next().unwrap_or_default().into()))
}
