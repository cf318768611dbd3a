//! The ways to a server: `http`, `rcp`, axios and web sockets.

use super::Analysis;
use super::calls::Invocation;
use super::program::Call;
use super::value::{Atom, Client, ObjectId, Value};
use crate::hints::{self, Endpoint, Shape, ShapeId};
use crate::words::is_among;

/// The fields in which a client keeps its interceptors, and the body that its listeners are given.
const INTERCEPTORS: &str = "interceptors of responses";
const BODY: &str = "body of its stream";
const LISTENERS: &str = "listeners of ";
const METHODS: &str = "get post put delete patch head options";
/// Requests beyond this number are not kept.
const MOST_ENDPOINTS: usize = 50_000;

/// A request that has been met.
pub(super) struct Sent<'p> {
    calls: Vec<&'p Call>,
    words: Value,
    client: Client,
    response: ShapeId,
}

impl Client {
    pub fn of_type(name: &str) -> Option<Self> {
        match name {
            "HttpRequest" => Some(Self::Http),
            "AxiosInstance" | "AxiosStatic" | "Axios" => Some(Self::Axios),
            "Session" => Some(Self::Session),
            "WebSocket" => Some(Self::Socket),
            _ => None,
        }
    }

    /// The fields of a response: its body, its status and its headers.
    fn fields(self) -> [&'static str; 3] {
        match self {
            Self::Http | Self::Socket => ["result", "responseCode", "header"],
            Self::Axios => ["data", "status", "headers"],
            Self::Session => ["body", "statusCode", "headers"],
        }
    }
}

impl<'p> Analysis<'p> {
    /// What an import gives that leads out of the app.
    pub(super) fn imported(&mut self, module: &str, name: Option<&str>) -> Value {
        match name.filter(|name| *name != "default") {
            None if module.ends_with("axios") => self.client(Client::Axios, Some(0)),
            None => Atom::Platform(module.rsplit(['.', '/']).next().unwrap_or_default().into()).into(),
            Some(name) => Atom::Platform(name.into()).into(),
        }
    }

    fn client(&mut self, client: Client, made_by: Option<u32>) -> Value {
        let object = self.clients.get(&(client, made_by)).copied().unwrap_or_else(|| self.new_object());
        self.clients.insert((client, made_by), object);
        self.objects[object].client = Some(client);
        self.objects[object].root = None;
        if client == Client::Axios {
            // `interceptors.response.use` is a method of the instance itself.
            ["interceptors", "response"]
                .iter()
                .for_each(|name| self.objects[object].add(name, Atom::Object(object).into()));
        }
        Atom::Object(object).into()
    }

    fn client_in(&mut self, value: &Value) -> Option<(ObjectId, Client)> {
        value.objects().find_map(|id| Some((id, self.objects[id].client?))).or_else(|| {
            let declared = value.data().flat_map(|id| self.shapes.declared(id));
            let client = declared.into_iter().find_map(|id| self.shapes.clients.get(&id).copied())?;
            Some((self.client(client, None).objects().next()?, client))
        })
    }

    pub(super) fn client_call(&mut self, it: &Invocation<'p>, callee: &Value) -> Option<Value> {
        let made = match callee.platform().and_then(|name| name.rsplit('.').next()) {
            Some("createHttp") => Some(Client::Http),
            Some("createSession") => Some(Client::Session),
            Some("createWebSocket") => Some(Client::Socket),
            _ => None,
        };
        if let Some(client) = made {
            return Some(self.client(client, Some(it.call.id)));
        }
        if let Some((object, Client::Axios)) = self.client_in(callee) {
            return Some(self.axios(object, it, ""));
        }
        let (object, client) = self.client_in(&it.owner)?;
        let method = it.name.trim_end_matches("Form");
        Some(match (client, method) {
            (Client::Axios, "create") => self.client(client, Some(it.call.id)),
            (Client::Axios, "use") => {
                let unknown = self.client(client, None);
                unknown.objects().chain([object]).for_each(|id| self.objects[id].add(INTERCEPTORS, it.arg(0)));
                Value::default()
            }
            (Client::Axios, _) if method == "request" || is_among(method, METHODS) => self.axios(object, it, method),
            (Client::Session, _) if method == "fetch" || is_among(method, METHODS) => self.send(client, it, method).0,
            (Client::Http, "request") => {
                let response = self.send(client, it, "").0;
                self.invoke(&it.all_args(), &[Value::default(), response.clone()]);
                response
            }
            (Client::Http, "requestInStream") | (Client::Socket, "connect") => {
                let body = self.send(client, it, "").1;
                self.objects[object].fields.retain(|(name, _)| **name != *BODY);
                self.objects[object].add(BODY, body);
                ["dataReceive", "dataEnd", "message"].into_iter().for_each(|event| self.tell(object, event));
                Value::default()
            }
            (Client::Http | Client::Socket, "on" | "once") => {
                let event = it.arg(0).texts().next()?.clone();
                self.objects[object].add(&format!("{LISTENERS}{event}"), it.arg(1));
                if client == Client::Socket {
                    self.tell(object, &event);
                }
                Value::default()
            }
            _ => return None,
        })
    }

    fn tell(&mut self, client: ObjectId, event: &str) {
        let (listeners, body) =
            (self.objects[client].get(&format!("{LISTENERS}{event}")), self.objects[client].get(BODY));
        match event {
            "message" => self.invoke(&listeners, &[Value::default(), body]),
            "dataReceive" => self.invoke(&listeners, &[body]),
            _ => self.invoke(&listeners, &[]),
        };
    }

    /// Gives the response, and its body.
    fn send(&mut self, client: Client, it: &Invocation<'p>, method: &str) -> (Value, Value) {
        let mut words = it.args.iter().fold(Value::default(), |all, arg| all.or(self.words(arg)));
        words.0.extend(is_among(method, METHODS).then(|| Atom::Word(method.into())));
        let response = self.shapes.add(Shape { is_own: true, ..Shape::default() });
        let body = self.shapes.parts(response, Some(client.fields()[0]))[0];
        self.shapes.bodies.insert(body);
        self.shapes.responses.insert(response, body);
        self.root.sends = true;
        if self.sent.len() < MOST_ENDPOINTS {
            self.sent.push(Sent { calls: self.root.calls.clone(), words, client, response });
        }
        (Atom::Data(response).into(), Atom::Data(body).into())
    }

    /// Its first type argument is that of the body. The second is that of what the interceptors leave.
    fn axios(&mut self, instance: ObjectId, it: &Invocation<'p>, method: &str) -> Value {
        let (response, body) = self.send(Client::Axios, it, method);
        let mut outcome = response.clone();
        for interceptor in self.objects[instance].get(INTERCEPTORS).closures() {
            let next = self.apply(interceptor, std::slice::from_ref(&outcome), &[]);
            outcome = if next.0.is_empty() { outcome } else { next };
        }
        let is_whole = outcome.data().any(|id| response.data().any(|whole| whole == id));
        match it.types[..] {
            [of_body] if is_whole => self.link(&body, of_body, 0),
            [of_body, of_outcome, ..] => {
                body.data().filter(|_| is_whole).for_each(|id| self.shapes.note_flow(id, of_body));
                outcome = self.typed(outcome, of_outcome);
            }
            _ => {}
        }
        outcome
    }

    pub(super) fn endpoint(&mut self, sent: Sent<'p>) -> Endpoint {
        let [body, status, headers] = sent.client.fields();
        let call = |call: &&Call| hints::Call { file: self.program.files[call.file].path.clone(), lines: call.lines };
        let word = |atom: &Atom| if let Atom::Word(word) = atom { Some(word.to_string()) } else { None };
        Endpoint {
            calls: sent.calls.iter().rev().map(call).collect(),
            words: sent.words.0.iter().filter_map(word).collect(),
            status: self.shapes.own_part(sent.response, Some(status)),
            headers: self.shapes.own_part(sent.response, Some(headers)),
            // The response may have been given a type since its body was last read.
            body: self.shapes.parts(sent.response, Some(body))[0],
        }
    }
}
