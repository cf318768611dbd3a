//! The ArkUI inspector: a WebSocket in a debug app's process that gives the component tree with source lines.

use std::rc::Rc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use futures_util::{SinkExt, StreamExt};
use hapscope_arkui::ImageFormat;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::hdc::forward::Stream;
use crate::phone::Phone;

/// A phone sends the window at full size. Painting that would cost more than the rest of a step.
const SNAPSHOT_SCALE: f32 = 0.05;

/// Serves `ark:<pid>@<bundle>` for as long as that process lives.
pub async fn serve(phone: Rc<Phone>, stream: Stream, pid: u32, bundle: String) -> Result<(), Error> {
    let mut socket = tokio_tungstenite::accept_async(stream).await?;
    while let Some(message) = socket.next().await {
        let request: Value = serde_json::from_slice(&message?.into_data()).unwrap_or_default();
        if phone.process(pid).is_none() {
            break;
        }
        if request["type"] != "tree" {
            continue;
        }
        let tree = phone.act(|device| (device.foreground() == Some(&bundle)).then(|| device.inspector_tree()));
        let tree = tree.unwrap_or_else(|| json!({ "$type": "root", "$children": [] }).to_string());
        socket.send(Message::text(format!(r#"{{"type":"root","content":{tree}}}"#))).await?;
        if request["lean"] == true {
            continue;
        }
        let image = STANDARD.encode(phone.screenshot(ImageFormat::Png, SNAPSHOT_SCALE));
        let snapshot = json!({ "type": "snapShot", "format": "png", "pixelMapBase64": image });
        socket.send(Message::text(snapshot.to_string())).await?;
    }
    Ok(())
}
