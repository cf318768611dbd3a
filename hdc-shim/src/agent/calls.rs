//! What the agent does for each call.

use std::cell::RefCell;
use std::collections::HashMap;

use hapscope_arkui::{Detail, TouchPhase};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::Capture;
use super::components::Condition;
use super::framing::Envelope;
use crate::phone::Phone;
use crate::phone::input::{KEY_BACK, KEY_HOME, Point, Speed, Waypoint};

const MAX_FINGERS: usize = 10;
const MAX_STEPS: usize = 1000;
/// A waypoint's `x` holds its time in milliseconds above this.
const STAY_FACTOR: u64 = 65_536;
/// The longest wait that a call may ask for: every timer of every app fires on the way.
const MAX_WAIT_MS: u64 = 3_600_000;

pub struct Exception {
    pub code: u32,
    pub message: String,
}

impl Exception {
    pub fn argument(message: &str) -> Self {
        Self { code: 401, message: format!("(PreProcessing: APiCallInfoChecker){message}") }
    }

    pub fn internal(message: impl Into<String>) -> Self {
        Self { code: 17_000_006, message: message.into() }
    }

    pub fn no_handler(api: &str) -> Self {
        Self::internal(format!("No handler found for api '{api}'"))
    }
}

pub type Answer = Result<Value, Exception>;

#[derive(Clone)]
pub enum Object {
    Driver,
    Matrix(Vec<Vec<Waypoint>>),
    On(Vec<Condition>),
    /// A node, by its `hashcode`.
    Component(String),
}

/// The objects that a daemon holds for its clients, by references such as `Driver#0`.
#[derive(Default)]
pub struct Objects {
    held: RefCell<HashMap<String, Object>>,
    made: RefCell<HashMap<&'static str, u32>>,
}

impl Objects {
    /// Whether a driver has been made, for which the daemon takes the system's one accessibility link.
    pub fn holds_link(&self) -> bool {
        self.made.borrow().contains_key("Driver")
    }

    pub(super) fn add(&self, class: &'static str, object: Object) -> Value {
        let mut made = self.made.borrow_mut();
        let reference = format!("{class}#{}", made.entry(class).and_modify(|count| *count += 1).or_default());
        self.held.borrow_mut().insert(reference.clone(), object);
        reference.into()
    }

    pub(super) fn get(&self, reference: &str) -> Result<Object, Exception> {
        match self.held.borrow().get(reference) {
            None if reference == "On#seed" => Ok(Object::On(Vec::new())),
            found => found.cloned().ok_or_else(|| Exception::internal("Bad object ref")),
        }
    }
}

#[derive(Deserialize)]
struct Request {
    method: String,
    params: Params,
}

#[derive(Deserialize)]
pub struct Params {
    pub api: String,
    pub this: Option<String>,
    #[serde(default)]
    args: Value,
}

impl Params {
    pub fn optional<T: DeserializeOwned>(&self, index: usize) -> Result<Option<T>, Exception> {
        Option::deserialize(&self.args[index]).map_err(|_| Exception::argument(&format!("Check arg{index} failed")))
    }

    pub fn get<T: DeserializeOwned>(&self, index: usize) -> Result<T, Exception> {
        self.optional(index)?.ok_or_else(|| Exception::argument("Illegal argument count"))
    }

    pub fn millis(&self, index: usize) -> Result<u64, Exception> {
        let ms = Some(self.get::<u64>(index)?).filter(|&ms| ms <= MAX_WAIT_MS);
        ms.ok_or_else(|| Exception::argument("The virtual device waits for an hour at most"))
    }

    fn point(&self, index: usize) -> Result<Point, Exception> {
        Ok(Point { x: self.get::<u32>(index)? as f32, y: self.get::<u32>(index + 1)? as f32 })
    }

    fn speed(&self, index: usize) -> Result<Speed, Exception> {
        self.optional(index).map(Speed::new)
    }
}

pub struct Session<'a> {
    pub phone: &'a Phone,
    pub objects: &'a Objects,
    pub(super) capture: Option<Capture>,
}

fn reply(answer: Answer) -> Value {
    match answer {
        Ok(result) => json!({ "result": result }),
        Err(Exception { code, message }) => json!({ "exception": { "code": code, "message": message } }),
    }
}

/// Answers `@ohos.UiTest` in a test process, which makes the same calls as a client of the agent.
pub async fn call_from_test(phone: &Phone, objects: &Objects, call: Value) -> Value {
    reply(match serde_json::from_value(call) {
        Ok(call) => Session { phone, objects, capture: None }.hypium(&call).await,
        Err(error) => Err(Exception::internal(error.to_string())),
    })
}

impl Session<'_> {
    pub async fn answer(&mut self, envelope: Envelope, body: &[u8]) -> String {
        let answer = match serde_json::from_slice(body) {
            Err(error) => Err(Exception { code: 401, message: format!("Illegal message: {error}") }),
            Ok(Request { method, params }) => match (method.as_str(), params.api.as_str()) {
                // The layout is JSON already, and large: it is passed on without being parsed.
                ("Captures", "captureLayout") => {
                    let detail = if params.args[0] == "lean" { Detail::Lean } else { Detail::Full };
                    return [r#"{"result":"#, &self.phone.layout_in(detail), "}"].concat();
                }
                ("Captures", _) => self.captures(envelope, &params),
                ("Gestures", _) => self.gesture(&params),
                ("CtrlCmd", "getDisplaySize") => Ok(self.display_size()),
                ("callHypiumApi", _) => self.hypium(&params).await,
                (_, api) => Err(Exception::no_handler(api)),
            },
        };
        reply(answer).to_string()
    }

    fn captures(&mut self, envelope: Envelope, call: &Params) -> Answer {
        self.capture = match (call.api.as_str(), call.args["options"]["scale"].as_f64()) {
            ("startCaptureScreen", Some(scale)) if scale <= 0.0 || scale >= 1.0 => {
                return Err(Exception::argument("Illegal scale"));
            }
            ("startCaptureScreen", scale) => {
                Some(Capture { envelope, scale: scale.unwrap_or(1.0) as f32, shown: None })
            }
            ("stopCaptureScreen", _) => None,
            (api, _) => return Err(Exception::no_handler(api)),
        };
        Ok(true.into())
    }

    fn gesture(&self, call: &Params) -> Answer {
        let phase = match call.api.as_str() {
            "touchDown" => TouchPhase::Down,
            "touchMove" => TouchPhase::Move,
            "touchUp" => TouchPhase::Up,
            api => return Err(Exception::no_handler(api)),
        };
        self.phone.touch(phase, 0, Point::deserialize(&call.args).or_else(|_| call.get(0))?);
        Ok(true.into())
    }

    fn display_size(&self) -> Value {
        let (x, y) = self.phone.profile().screen();
        json!({ "x": x, "y": y })
    }

    async fn hypium(&self, call: &Params) -> Answer {
        let this = call.this.as_deref().unwrap_or_default();
        match call.api.split_once('.') {
            None if call.api == "BackendObjectsCleaner" => {
                for reference in call.args.as_array().into_iter().flatten().filter_map(Value::as_str) {
                    self.objects.held.borrow_mut().remove(reference);
                }
                Ok(Value::Null)
            }
            Some(("Driver", "create")) => Ok(self.objects.add("Driver", Object::Driver)),
            Some(("PointerMatrix", "create")) => match (call.get(0)?, call.get(1)?) {
                (fingers @ 1..=MAX_FINGERS, steps @ 1..=MAX_STEPS) => Ok(self
                    .objects
                    .add("PointerMatrix", Object::Matrix(vec![vec![Waypoint::default(); steps]; fingers]))),
                _ => Err(Exception::argument("Number of illegal fingers or steps")),
            },
            Some(("PointerMatrix", "setPoint")) => self.set_point(this, call),
            Some((class @ ("Driver" | "On" | "Component"), method)) => match (class, self.objects.get(this)?) {
                ("Driver", Object::Driver) => self.driver(method, call).await,
                ("On", Object::On(conditions)) => self.narrow(conditions, method, call),
                ("Component", Object::Component(hashcode)) => self.component(&hashcode, method, call).await,
                _ => Err(Exception::internal("Bad object ref")),
            },
            _ => Err(Exception::no_handler(&call.api)),
        }
    }

    fn set_point(&self, this: &str, call: &Params) -> Answer {
        let mut held = self.objects.held.borrow_mut();
        let Some(Object::Matrix(fingers)) = held.get_mut(this) else {
            return Err(Exception::internal("Bad object ref"));
        };
        let (finger, step): (usize, usize) = (call.get(0)?, call.get(1)?);
        let waypoint = fingers.get_mut(finger).and_then(|path| path.get_mut(step));
        let waypoint = waypoint.ok_or_else(|| Exception::argument("Number of illegal fingers or steps"))?;
        let (y, packed) = (call.get::<Point>(2)?.y, call.args[2]["x"].as_f64().unwrap_or_default() as u64);
        let stay_ms = (packed / STAY_FACTOR).min(MAX_WAIT_MS);
        *waypoint = Waypoint { at: Point { x: (packed % STAY_FACTOR) as f32, y }, stay_ms };
        Ok(Value::Null)
    }

    async fn driver(&self, method: &str, call: &Params) -> Answer {
        let phone = self.phone;
        match method {
            "click" => phone.click(call.point(0)?).await,
            "doubleClick" => phone.double_click(call.point(0)?).await,
            "longClick" => phone.long_click(call.point(0)?).await,
            "swipe" => phone.swipe(call.point(0)?, call.point(2)?, call.speed(4)?).await,
            "drag" => phone.drag(call.point(0)?, call.point(2)?, call.speed(4)?).await,
            "fling" if call.args[0].is_number() => match call.get(0)? {
                direction @ 0..=3 => phone.fling_towards(direction, call.speed(1)?).await,
                _ => return Err(Exception::argument("Illegal direction")),
            },
            "fling" => {
                let (from, to, step): (Point, Point, f32) = (call.get(0)?, call.get(1)?, call.get(2)?);
                if step <= 0.0 || step > from.distance(to) {
                    return Err(Exception::argument("The stepLen is out of range"));
                }
                phone.swipe(from, to, call.speed(3)?).await;
            }
            "inputText" => phone.input_text(call.get(0)?, &call.get::<String>(1)?).await,
            "triggerKey" => phone.keys(&[call.get(0)?]).await,
            "triggerCombineKeys" => {
                let third = call.optional(2)?.filter(|&code| code != 0);
                phone.keys(&[call.get(0)?, call.get(1)?].into_iter().chain(third).collect::<Vec<_>>()).await;
            }
            "pressBack" => phone.keys(&[KEY_BACK]).await,
            "pressHome" => phone.keys(&[KEY_HOME]).await,
            "wakeUpDisplay" => phone.wake(),
            "delayMs" => phone.pass(call.millis(0)?).await,
            "setDisplayRotation" => match call.get(0)? {
                turns @ 0..=3 => phone.configure(|profile| profile.rotation = turns),
                _ => return Err(Exception::argument("Illegal rotation")),
            },
            // No sensor turns this screen, so there is nothing to switch off.
            "setDisplayRotationEnabled" => {}
            "waitForIdle" => return Ok(phone.wait_for_idle(call.millis(0)?, call.millis(1)?).await.into()),
            "getDisplaySize" => return Ok(self.display_size()),
            "getDisplayRotation" => return Ok(phone.profile().rotation.into()),
            "getDisplayDensity" => {
                let dpi = (phone.profile().density * 160.0).round() as u32;
                return Ok(json!({ "x": dpi, "y": dpi }));
            }
            "injectMultiPointerAction" => {
                let Object::Matrix(fingers) = self.objects.get(&call.get::<String>(0)?)? else {
                    return Err(Exception::argument("Check arg0 failed"));
                };
                phone.trace(&fingers, call.speed(1)?).await;
                return Ok(true.into());
            }
            _ => return self.search(method, call).await,
        }
        Ok(Value::Null)
    }
}
