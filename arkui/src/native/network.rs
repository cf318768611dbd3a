//! `__network`: hands the app's requests to the device's network.

use std::rc::Rc;

use hapscope_network::{Answer, Request};
use rquickjs::Ctx;
use rquickjs::convert::List;
use serde_json::json;

use super::{Bytes, Host, Natives, Text, fail, native};
use crate::engine::{SYSTEM_CALL_OPERATIONS, stack};
use crate::lock;

pub(super) fn install<'js>(ctx: &Ctx<'js>, host: &Rc<Host>) -> rquickjs::Result<()> {
    let natives = Natives::new(ctx, "__network")?;
    let may = host.launch.package.manifest.info.uses_network();
    native!(natives, host, "isOnline", move || may && lock(&host.launch.shared.network).is_online());
    native!(natives, host, "reachesServers", move || may && lock(&host.launch.shared.network).reaches_servers());
    native!(natives, host, "answer", move |ctx: Ctx<'js>, request: Text, body: Bytes, trace: Text| {
        host.limits.spend(SYSTEM_CALL_OPERATIONS);
        let stack = stack::app_frames(&trace.0).into_iter().map(|frame| (frame.file, frame.line)).collect();
        let request = Request { body: body.0, stack, ..serde_json::from_str(&request.0).map_err(|it| fail(&ctx, it))? };
        let hints = || host.launch.package.hints();
        let Answer { outcome, source, delay_ms, injected } = lock(&host.launch.shared.network).answer(request, &hints);
        let (failure, response) = (outcome.as_ref().err().copied(), outcome.unwrap_or_default());
        let head = json!({
            "source": source, "delayMs": delay_ms, "injected": injected, "failure": failure,
            "status": response.status, "headers": response.headers,
        });
        rquickjs::Result::Ok(List((head.to_string(), Bytes(response.body))))
    });
    Ok(())
}
