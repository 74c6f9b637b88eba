//! Operators list, count and reset rooms.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::rig::{Rig, accent, theme};
use crate::support::site::Backend;

on_both!(rooms_are_listed_counted_and_reset, any_text_is_a_rooms_id);

fn ids(rooms: &[Value]) -> Vec<&str> {
    rooms.iter().map(|room| room["room"].as_str().unwrap()).collect()
}

async fn rooms_are_listed_counted_and_reset(backend: Backend) {
    let rig = Rig::start(backend).await;
    let (operator, other) = (&rig.site.a, rig.site.a.live_theme(theme()).await);
    for room in ["a", "b", "c", "d"] {
        rig.room(room).await;
    }
    rig.app.edit_room("b", 1, json!({"theme": other})).await.ok();
    rig.app.delete("rooms/d").await.expect(204);
    let host = rig.host("a", "u1").await;
    host.edit_room("a", 1, accent("red")).await.ok();

    let all = operator.in_pages_of(1, "rooms").await;
    assert_eq!((all.len(), &all[0]["room"], &all[0]["changed_by"]), (3, &json!("a"), &json!("u1")));
    assert!(all.is_sorted_by(|a, b| a["changed_at"].as_str() >= b["changed_at"].as_str()));
    assert_eq!(
        ids(&operator.in_pages_of(1, format!("rooms?theme={}", rig.theme)).await),
        ["a", "c"]
    );
    assert_eq!(ids(&operator.every("rooms?room=c").await), ["c"]);
    assert_eq!(operator.every("rooms?with_images=true").await.len(), 0);
    for (theme, rooms) in [(&rig.theme, 2), (&other, 1)] {
        assert_eq!(operator.get(format!("templates/{theme}/usage")).await.ok()["rooms"], rooms);
    }

    operator.post("rooms/a/reset?base=1").await.problem(412, "revision_mismatch");
    let reset = operator.post("rooms/a/reset?base=2").await.ok();
    assert_eq!((&reset["theme"], &reset["overrides"]), (&json!(rig.theme), &json!({})));
    host.edit_room("a", 2, accent("blue")).await.problem(409, "edit_conflict");
    for (action, subject, actor) in [("room.reset", "a", "ops-a"), ("room.deleted", "d", "chat")] {
        let entries = operator.every(format!("audit?action={action}&subject={subject}")).await;
        assert_eq!((entries.len(), &entries[0]["actor"]), (1, &json!(actor)));
    }
}

async fn any_text_is_a_rooms_id(backend: Backend) {
    let rig = Rig::start(backend).await;
    let longest = "灯".repeat(200);
    let names = [
        "a/passes",
        "A/passes",
        "../tokens",
        "' OR 1=1 --",
        "%2F",
        "a+b c",
        "<b>\u{fffd}",
        &longest,
    ];
    for name in names {
        let path = utf8_percent_encode(name, NON_ALPHANUMERIC).to_string();
        assert_eq!(rig.room(&path).await["room"], name);
        let host = rig.host(&path, name).await;
        assert_eq!(host.get(format!("rooms/{path}")).await.ok()["revision"], 1);
        assert_eq!(ids(&rig.app.every(format!("rooms?room={path}")).await), [name]);
    }
    for path in ["a%00b", "a%0Ab", "%3Cb%3E%FF", &"a".repeat(201)] {
        let patch = json!({"theme": rig.theme});
        rig.app.edit_room(path, 0, patch).await.problem(400, "invalid_request");
    }
    assert_eq!(rig.app.every("rooms").await.len(), names.len());
}
