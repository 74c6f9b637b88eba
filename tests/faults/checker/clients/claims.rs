//! A crowd that claims one edition, and an operator who keeps changing its stock.

use chrono::DateTime;
use futures_util::future::join_all;
use serde_json::json;

use crate::checker::ledger::{Mark, Outcome, Span, now};
use crate::checker::operator::Operator;
use crate::checker::sale::{Attempt, Edition, Restock};
use crate::support::client::{Client, Reply};

/// Of the last attempts, whose users come again.
const RECENT: usize = 30;
const YEAR_2999: i64 = 32_472_144_000;

/// At several nodes at once: one new user twice, another once, and somebody who has been before.
pub async fn rush(me: &Operator) -> Option<()> {
    let [twice, once] = [(); 2].map(|()| format!("user {}", me.workload.next_mark()));
    let former = {
        let sale = me.workload.sale.borrow();
        sale.attempts.iter().rev().nth(me.below(RECENT)).map(|attempt| attempt.user.clone())
    };
    let users = [twice.clone(), twice, once].into_iter().chain(former);
    join_all(users.map(|user| claim(me, user))).await;
    Some(())
}

/// It is often sent again if its fate is unknown, and now and then anyway.
async fn claim(me: &Operator, user: String) {
    let mark = me.workload.next_mark();
    let key = me.one_in(2).then_some(mark);
    let request = |client: &Client| {
        let request = client.post(format!("{}/claims", me.workload.edition));
        let request = request.json(json!({"user": user}));
        key.iter().fold(request, |request, key| request.header("idempotency-key", key.to_string()))
    };
    loop {
        me.choose_another_node();
        let began = now();
        let reply = me.ask(&[409], request).await;
        let is_new = reply.as_ref().is_some_and(|reply| reply.status == 201);
        let (outcome, span) = (outcome_of(reply, "number"), Span::since(began));
        match &outcome {
            _ if is_new => me.count(mark, &outcome),
            Outcome::Refused(code) if code == "sold_out" => me.is_served(mark),
            _ => {}
        }
        let goes_on = if outcome == Outcome::Unknown { !me.one_in(4) } else { me.one_in(10) };
        let attempt = Attempt { user: user.clone(), key, span, outcome, is_new };
        me.workload.sale.borrow_mut().attempts.push(attempt);
        if !goes_on {
            return;
        }
    }
}

/// Leaves a little stock, which may be less than there was. So the edition keeps selling out.
pub async fn restock(me: &Operator) -> Option<()> {
    let path = &me.workload.edition;
    let read = me.ask(&[], |client| client.get(path)).await.filter(|reply| reply.status == 200)?;
    let Edition { claimed, .. } = serde_json::from_slice(&read.body).unwrap();
    let (mark, stock) = (me.workload.next_mark(), claimed + 1 + me.below(20) as u64);
    let terms = json!({"stock": stock, "closes_at": distant_time(mark)});
    let put = |client: &Client| {
        client.put(path).header("if-match", read.header("etag")).json(terms.clone())
    };
    let began = now();
    let outcome = outcome_of(me.ask(&[409, 412], put).await, "stock");
    me.count(mark, &outcome);
    let restock = Restock { stock, span: Span::since(began), outcome };
    me.workload.sale.borrow_mut().restocks.push(restock);
    Some(())
}

/// It gives each change an ETag of its own, so that none can land after a later one.
fn distant_time(mark: Mark) -> String {
    DateTime::from_timestamp(YEAR_2999 + mark as i64, 0).unwrap().to_rfc3339()
}

fn outcome_of(reply: Option<Reply>, figure: &str) -> Outcome {
    let Some(reply) = reply else { return Outcome::Unknown };
    let answer = reply.json();
    match (answer[figure].as_u64(), answer["code"].as_str()) {
        (Some(figure), _) => Outcome::Answered(vec![figure]),
        (_, Some("outcome_unknown")) => Outcome::Unknown,
        // A connection that timed out unused gets a bare 408.
        (_, code) => Outcome::Refused(code.unwrap_or("request_timeout").to_owned()),
    }
}
