//! Models on disk: a header in JSON, and the weights in 16 bits each, the lower byte first.

use std::path::Path;
use std::sync::Arc;

use secateur_file::Format;

use crate::model::About;
use crate::network::{HEAD_ROWS, Network, WIDTH};
use crate::{LearnError, Model};

/// A model's file. The built-in games keep their own weights in one too.
pub const FORMAT: Format = Format { kind: "model", version: 1, most_mib: 80 };

const MOST_CELLS: usize = 1_024;
const MOST_COUNTERS: usize = 64;

impl Model {
    /// Reads a model's file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is no model, is damaged or comes from a later release.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LearnError> {
        let path = path.as_ref();
        let bytes =
            FORMAT.read(path).map_err(|cause| LearnError::Read { path: path.into(), cause })?;
        parse(&bytes).map_err(|reason| LearnError::Format { path: Some(path.into()), reason })
    }

    /// Writes its file, whole or not at all.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), LearnError> {
        let path = path.as_ref();
        secateur_file::replace(path, |out| out.write_all(&self.to_bytes()))
            .map_err(|cause| LearnError::Write { path: path.into(), cause })
    }

    /// Reads the contents of a model's file, as from `include_bytes!`.
    ///
    /// # Errors
    ///
    /// If they are no model, are damaged or come from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LearnError> {
        parse(bytes).map_err(|reason| LearnError::Format { path: None, reason })
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.network().rows.as_flattened().iter().map(|weight| weight.to_le_bytes());
        let header = serde_json::json!(self.about()).to_string();
        FORMAT.seal(&header, weights.collect::<Vec<_>>().as_flattened())
    }
}

/// The header of a built-in game's weights.
#[derive(serde::Deserialize)]
struct OwnInputs {
    #[serde(rename = "inputs")]
    _inputs: serde::de::IgnoredAny,
}

fn parse(bytes: &[u8]) -> Result<Model, String> {
    let (header, body) = FORMAT.unseal(bytes).map_err(|error| error.to_string())?;
    if serde_json::from_slice::<OwnInputs>(header).is_ok() {
        return Err("these are a built-in game's own weights, and no model from `learn`".into());
    }
    let about: About = serde_json::from_slice(header)
        .map_err(|error| format!("the model's header is not that of a learned model: {error}"))?;
    let shape = &about.shape;
    let is_sound = (1..=MOST_CELLS).contains(&shape.rows.saturating_mul(shape.columns))
        && shape.counters.len() <= MOST_COUNTERS
        && shape.pieces.len() <= u8::MAX.into()
        && about.cast.is_none_or(|cast| cast.is_sound())
        && !about.game.contains(char::is_control);
    if !is_sound {
        return Err("the model's header describes no game that Secateur takes".into());
    }
    let inputs = about.inputs();
    let (has, needs) = (body.len(), (inputs.rows() + inputs.heads * HEAD_ROWS) * WIDTH * 2);
    if has != needs {
        return Err(format!("the model has {has} bytes of weights, but its board needs {needs}"));
    }
    let pairs = body.as_chunks().0.as_chunks::<WIDTH>().0;
    let rows = pairs.iter().map(|row| row.map(i16::from_le_bytes)).collect();
    Ok(Model::new(Arc::new(about), Network { inputs, rows }))
}
