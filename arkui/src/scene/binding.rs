//! The global `__scene`, as `runtime/native/scene.d.ts` declares it.

use std::cell::RefCell;
use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};
use rquickjs::{Ctx, Function, IntoJs, Object, TypedArray, Value};

use super::Scene;
use super::geometry::{Pair, Rect, pair};
use super::images::Image;
use super::paint::{path_reach, transform_path};
use super::props::lenient;
use super::system_ui::{Keyboard, NAVIGATION_BAR};
use super::text::Paragraph;
use super::tree::Id;

fn as_list(rect: Rect) -> Vec<f64> {
    tidy([rect.min, rect.size()].concat())
}

/// Lengths reach the app, which should see 56 and not 56.000003814.
fn tidy(lengths: impl IntoIterator<Item = f32>) -> Vec<f64> {
    lengths.into_iter().map(|length| (f64::from(length) * 1000.0).round() / 1000.0).collect()
}

fn bytes_of(array: &TypedArray<'_, u8>) -> Vec<u8> {
    // SAFETY: the bytes are copied before any script can run and detach them.
    unsafe { array.as_bytes() }.unwrap_or_default().to_vec()
}

fn pair_at(numbers: &[f32], start: usize) -> Pair {
    pair(|axis| numbers.get(start + axis).copied().unwrap_or(0.0))
}

/// Reaches the runtime as a `Uint8Array`.
struct Bytes(Vec<u8>);

impl<'js> IntoJs<'js> for Bytes {
    fn into_js(self, ctx: &Ctx<'js>) -> rquickjs::Result<Value<'js>> {
        TypedArray::new_copy(ctx.clone(), self.0)?.into_js(ctx)
    }
}

pub(crate) fn install(ctx: &Ctx<'_>, shared: Rc<RefCell<Scene>>) -> rquickjs::Result<()> {
    let object = Object::new(ctx.clone())?;
    macro_rules! define {
        ($($name:literal: |$scene:ident $(, $argument:ident: $kind:ty)*| $body:expr;)*) => {$(
            let own = shared.clone();
            let function = Function::new(ctx.clone(), move |$($argument: $kind),*| {
                let $scene = &mut *own.borrow_mut();
                $body
            })?;
            object.set($name, function)?;
        )*};
    }
    define! {
        "create": |scene, kind: String| scene.tree.create(kind);
        "set": |scene, id: Id, json: String, debug_line: Option<String>| scene.set(id, json, debug_line);
        "children": |scene, id: Id, children: Vec<Id>| scene.tree.set_children(id, children);
        "remove": |scene, id: Id| scene.remove(id);
        "layer": |scene, id: Id, layer: Id| scene.tree.add_layer(id, layer);
        "layout": |scene| scene.layout();
        "rect": |scene, id: Id| scene.rect(id).map(as_list);
        "frame": |scene, id: Id| scene.tree.get(id).map(|node| as_list(Rect::new(node.origin, node.size)));
        "area": |scene, id: Id| scene.area(id).map(|(frame, corner)| tidy([frame.min, frame.size(), corner].concat()));
        "offered": |scene, id: Id| tidy(scene.tree.get(id).and_then(|node| node.memo.offered()).unwrap_or_default());
        "measure": |scene, id: Id, width: f32, height: f32| tidy(scene.measure(id, [width, height]).unwrap_or_default());
        "portrait": |scene, id: Id| Bytes(scene.portrait(id).unwrap_or_default());
        "spanAt": |scene, id: Id, x: f32, y: f32| scene.span_at(id, [x, y]).map_or(-1, |span| span as i32);
        "transformPath": |_scene, data: String, matrix: Vec<f32>| transform_path(&data, &matrix).unwrap_or_default();
        "pathReach": |_scene, data: String| tidy(path_reach(&data).unwrap_or_default());
        "drawnPixels": |scene, id: Id, area: Vec<f32>| {
            Bytes(scene.drawn_pixels(id, Rect::new(pair_at(&area, 0), pair_at(&area, 2))).unwrap_or_default())
        };
        "drawnFile": |scene, id: Id, size: Vec<f32>| {
            BASE64_STANDARD.encode(scene.drawn_file(id, pair_at(&size, 0)).unwrap_or_default())
        };
        "visibleRatio": |scene, id: Id| tidy([scene.visible_ratio(id)])[0];
        "hit": |scene, x: f32, y: f32| scene.hit([x, y]);
        "scrollExtent": |scene, id: Id| tidy(scene.tree.get(id).map_or([0.0; 3], |node| {
            [node.scroll_offset(), node.scroll_limit, node.content_box().size()[node.props.scroll_axis().unwrap_or(1)]]
        }));
        "scrollTo": |scene, id: Id, offset: f32| tidy(scene.tree.get_mut(id).map(|node| {
            node.scrolled = offset.max(0.0).min(node.scroll_limit);
            node.scrolled
        })).pop().unwrap_or(0.0);
        "visibleChildren": |scene, id: Id| {
            scene.visible_children(id).map_or(vec![-1, -1], |(first, last)| vec![first as i32, last as i32])
        };
        "window": |scene, root: Id, json: String| if scene.tree.get(root).is_some() {
            scene.windows.insert(root, lenient(&json));
        };
        "front": |scene, root: Id| scene.front = Some(root).filter(|root| scene.windows.contains_key(root));
        "focus": |scene, id: Id| scene.focus = scene.tree.get(id).map(|_| id);
        "keyboard": |scene, kind: String| {
            scene.keyboard = match kind.as_str() {
                "normal" => Keyboard::Normal,
                "secure" => Keyboard::Secure,
                _ => Keyboard::Hidden,
            };
            scene.keyboard_height()
        };
        "keyboardAt": |scene, x: f32, y: f32| scene.keyboard_at([x, y]);
        "insets": |scene| tidy([scene.status_bar_height(), NAVIGATION_BAR, scene.keyboard_height()]);
        "measureText": |_scene, json: String, width: f32| {
            let paragraph = Paragraph::new(&lenient(&json), width);
            let [width, height] = paragraph.size();
            tidy([width, height, paragraph.lines.len() as f32])
        };
        "imageSize": |scene, source: String| scene.images.get(&source).map(|image| tidy(image.size()));
        "addPixels": |scene, source: String, width: u32, height: u32, rgba: TypedArray<'_, u8>| {
            scene.images.add(source, Image::from_pixels(width, height, bytes_of(&rgba)))
        };
        "draw": |scene, id: Id, json: String, clear: bool| if let Some(node) = scene.tree.get_mut(id) {
            node.drawing.get_or_insert_default().append(json, clear);
        };
    }
    ctx.globals().set("__scene", object)
}
