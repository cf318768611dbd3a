//! Answers that are invented from the app's source.

use std::collections::BTreeSet;

use hapscope_network::{Condition, Purpose, Request};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::{App, body, request};

const SHOP: &str = "import { http } from '@kit.NetworkKit';
interface Reply<T> { ret: number; msg: string; data: T }
interface Page<T> { rows: T[]; hasMore: boolean }
interface Order { id: number; title: string; state: string; price: number; coverUrl: string; createTime: string; note?: string }
async function call<T>(path: string): Promise<T> {
  const answer = await http.createHttp().request('https://shop.test' + path);
  const reply = JSON.parse(answer.result as string) as Reply<T>;
  if (reply.ret === 7001) { return reply.data; }
  throw new Error(reply.msg);
}
export const orders = (page: number) => call<Page<Order>>(`/orders?page=${page}`);
export const order = (id: number) => call<Order>(`/order/detail/${id}`);
export function label(order: Order): string {
  return order.state === 'paid' ? 'Paid' : order.state === 'sent' ? 'Sent' : 'Open';
}";

fn rows(app: &mut App, page: u32) -> Vec<Value> {
    app.json(&format!("GET https://shop.test/orders?page={page}"))["data"]["rows"].as_array().unwrap().clone()
}

#[test]
fn a_type_is_followed_through_a_wrapper_and_its_envelope() {
    let answer = App::of(SHOP).json("GET https://shop.test/order/detail/101");
    assert_eq!(answer["ret"], 7001);
    let order = &answer["data"];
    assert!(order["price"].is_number() && order["title"].is_string() && order["note"].is_string(), "{order}");
    assert!(order["coverUrl"].as_str().unwrap().ends_with(".png"));
    assert!(order["createTime"].as_str().unwrap().starts_with("2025-06-"));
}

#[test]
fn a_list_has_each_constant_that_the_code_compares_with_and_one_more() {
    let states = BTreeSet::from_iter(rows(&mut App::of(SHOP), 1).iter().map(|row| row["state"].to_string()));
    assert!(states.contains("\"paid\"") && states.contains("\"sent\"") && states.len() > 2, "{states:?}");
}

#[test]
fn a_detail_agrees_with_its_list() {
    let mut app = App::of(SHOP);
    for row in rows(&mut app, 1) {
        assert_eq!(app.json(&format!("GET https://shop.test/order/detail/{}", row["id"]))["data"], row);
    }
}

#[test]
fn pages_have_their_own_ids_and_come_to_an_end() {
    let mut app = App::of(SHOP);
    let ids = Vec::from_iter((0..3).flat_map(|page| rows(&mut app, page)).map(|row| row["id"].as_u64().unwrap()));
    assert_eq!(BTreeSet::from_iter(&ids).len(), ids.len());
    let mut has_more = |page| app.json(&format!("GET https://shop.test/orders?page={page}"))["data"]["hasMore"].clone();
    assert_eq!([has_more(1), has_more(2)], [true, false]);
    assert_eq!(rows(&mut app, 3).len(), 0);
}

#[test]
fn conditions_give_the_other_answers_that_the_types_allow() {
    let mut app = App::of(SHOP);
    assert_eq!(rows(app.set(Condition::Empty, 0), 1).len(), 0);
    let sparse = &rows(app.set(Condition::Sparse, 0), 1)[0];
    assert!(sparse.get("note").is_none() && sparse["title"].is_string(), "{sparse}");
    assert_ne!(app.set(Condition::Refused, 0).json("GET https://shop.test/orders?page=1")["ret"], 7001);
    let mut state = |variant| {
        app.set(Condition::Normal, variant).json("GET https://shop.test/order/detail/101")["data"]["state"].to_string()
    };
    assert_eq!(BTreeSet::from([state(0), state(1), state(2)]).len(), 3);
}

#[test]
fn without_types_an_answer_has_the_fields_that_are_read() {
    let mut app = App::of(
        "import http from '@ohos.net.http';
        export function load(show) {
          http.createHttp().request('https://sky.test/now', (error, answer) => {
            const json = JSON.parse(answer.result.toString());
            if (json['status'] !== 'fine') { console.error('failed'); return; }
            json.result.hours.forEach((hour) => show(hour.wind.toFixed(1), hour.sky.trim()));
          });
        }",
    );
    let answer = app.json("GET https://sky.test/now");
    let hour = &answer["result"]["hours"][0];
    assert!(answer["status"] == "fine" && hour["wind"].is_number() && hour["sky"].is_string(), "{answer}");
}

#[test]
fn an_interceptor_that_unwraps_the_answer_is_followed() {
    let mut app = App::of(
        "import axios, { AxiosResponse } from '@ohos/axios';
        const client = axios.create({ baseURL: 'https://books.test' });
        client.interceptors.response.use((response: AxiosResponse) => {
          if (response.data.code === 10000) { return response.data.payload; }
          return Promise.reject(response.data.message);
        });
        class Book { name: string = ''; pages: number = 0 }
        class Reader { nickname: string = ''; token: string = '' }
        export const books = () => client.get<null, Book[]>('/books');
        export const signIn = () => client.post<null, Reader>('/login', {});",
    );
    let (books, reader) = (app.json("GET https://books.test/books"), app.json("POST https://books.test/login {}"));
    assert!(books["code"] == 10000 && books["payload"][0]["pages"].is_number(), "{books}");
    assert!(reader["payload"]["token"].is_string() && reader["payload"].get("pages").is_none(), "{reader}");
}

#[test]
fn a_constant_is_given_in_the_kind_that_the_code_compares() {
    let mut app = App::of(
        "import { http } from '@kit.NetworkKit';
        enum Stage { Packed = 14, Sent = 27 }
        class Reply { code: string | number = ''; parcels: Parcel[] = [] }
        interface Parcel { stage: string }
        export async function load() {
          const reply: Reply = JSON.parse(`${(await http.createHttp().request('https://post.test/all')).result}`);
          if (reply.code !== 0) { throw new Error('refused'); }
          return reply.parcels.filter((it) => it.stage === Stage.Packed.toString() || it.stage === String(Stage.Sent));
        }",
    );
    let answer = app.json("GET https://post.test/all");
    assert_eq!(answer["code"], 0);
    let stages = answer["parcels"].to_string();
    assert!(stages.contains("\"14\"") && stages.contains("\"27\""), "{stages}");
}

#[test]
fn a_socket_sends_a_message_of_each_kind() {
    let mut app = App::of(
        "import { webSocket } from '@kit.NetworkKit';
        interface Note { type: string; text: string }
        export function listen(show: (text: string) => void) {
          const socket = webSocket.createWebSocket();
          socket.on('message', (error, value) => {
            const note = JSON.parse(value as string) as Note;
            switch (note.type) { case 'chat': show(note.text); break; case 'join': show('joined'); break; }
          });
          socket.connect('wss://chat.test/room');
        }",
    );
    let answer = app.send(Request { purpose: Purpose::Socket, ..request("GET wss://chat.test/room") });
    let kinds =
        Vec::from_iter(body(&answer).lines().map(|it| serde_json::from_str::<Value>(it).unwrap()["type"].clone()));
    assert!(kinds.contains(&json!("chat")) && kinds.contains(&json!("join")), "{kinds:?}");
}

#[test]
fn a_type_that_holds_itself_gives_an_answer_of_modest_size() {
    let mut app = App::of(
        "import { http } from '@kit.NetworkKit';
        interface Tree<T> { value: T; left: Tree<T[]>; children: Tree<T>[] }
        export async function load() {
          return JSON.parse((await http.createHttp().request('https://deep.test/tree')).result as string) as Tree<string>;
        }",
    );
    let text = app.text("GET https://deep.test/tree");
    assert!(text.contains("children") && text.len() < 4 << 20, "{}", text.len());
}

#[test]
fn any_request_has_one_answer_whatever_came_before() {
    let (app, fresh) = (std::cell::RefCell::new(App::of(SHOP)), App::of(SHOP).hints);
    let config = Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let number = "(0|1|2|99|101|4294967296|18446744073709551615|-1|x)";
    let tail = format!(
        "/(orders|order/detail|登录)(/{number}){{0,2}}\\?(page|size|offset|id)={number}&(limit|cursor)={number}"
    );
    proptest!(config, |(tail in proptest::string::string_regex(&tail).unwrap(), variant in 0..4_u32)| {
        let line = format!("GET https://shop.test{tail}");
        let mut other = App { hints: fresh.clone(), ..App::with(hapscope_network::Options {
            mode: hapscope_network::Mode::Synthetic,
            ..Default::default()
        }) };
        prop_assert_eq!(
            app.borrow_mut().set(Condition::Normal, variant).json(&line),
            other.set(Condition::Normal, variant).json(&line)
        );
    });
}
