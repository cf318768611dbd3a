//! What is written of a run's answers.

use hapscope_network::{Condition, Request, Source};
use serde_json::{Value, json};

use crate::given::with;
use crate::{App, request};

#[test]
fn an_archive_has_no_credential_wherever_it_travelled() {
    let rules = json!([
        { "url": "/login", "json": { "accessToken": "given-token", "echo": "typed-password", "city": "Leeds" },
          "headers": { "Set-Cookie": "sid=cookie-value; Path=/" } },
        { "url": "*", "text": "ok" },
    ]);
    let mut app = with(&[], rules);
    app.ask(r#"POST https://x.test/login {"user":"ann-rivers","password":"typed-password"}"#);
    app.ask("GET https://name:url-password@x.test/files/given-token?api_key=query-key&colour=green");
    let headers = vec![("Authorization".to_owned(), "Bearer header-token".to_owned())];
    app.send(Request { headers, ..request("POST https://x.test/note a=header-token&b=cookie-value") });

    let (archive, is_whole) = app.network.archive();
    let present = |values: &str| Vec::from_iter(values.split(' ').filter(|it| archive.contains(it)).map(String::from));
    assert_eq!(present("given-token typed-password cookie-value url-password query-key header-token"), [""; 0]);
    assert_eq!(present("Leeds ann-rivers green").len(), 3);
    assert!(is_whole);
}

#[test]
fn a_saved_invention_is_still_one_and_trials_are_not_saved() {
    let mut app = with(&[], json!([]));
    let usual = app.text("GET https://x.test/feed");
    app.set(Condition::ServerError, 0).ask("GET https://x.test/feed");
    app.set(Condition::Empty, 0).ask("GET https://x.test/other");
    let archive: Value = serde_json::from_str(&app.network.archive().0).unwrap();
    let entries = archive["log"]["entries"].as_array().unwrap();
    assert_eq!(entries.len(), 1);

    let mut again = with(entries, json!([]));
    again.set(Condition::NoServer, 0);
    assert_eq!(again.text("GET https://x.test/feed"), usual);
    assert_eq!(again.ask("GET https://x.test/feed").source, Source::Synthetic);
}

#[test]
fn a_script_gets_its_answers_in_their_order_from_a_network_that_would_invent_others() {
    let mut app = App::of(
        "import { http } from '@kit.NetworkKit';
        export async function load() {
          return JSON.parse((await http.createHttp().request('https://x.test/words')).result as string) as string[];
        }",
    );
    let conditions = [Condition::Normal, Condition::Empty, Condition::Normal, Condition::Normal];
    let given = conditions.map(|condition| app.set(condition, 0).text("GET https://x.test/words"));
    assert_ne!(given[0], given[1]);

    let mut other = with(&[], json!([]));
    assert_ne!(other.text("GET https://x.test/words"), given[0]);
    other.network.begin_script(Some(app.network.recent_answers().0.as_bytes())).unwrap();
    assert_eq!([(); 4].map(|()| other.text("GET https://x.test/words")), given);
}
