use std::time::Duration;

use juju_api_facades::__private::call_raw;
use juju_api_facades::facades::{Bundle, ModelConfig};
use juju_api_facades::tags::UnitTag;
use juju_api_facades::types::{ErrorCode, ServerError};
use juju_api_facades::{ErrorKind, RawCall};
use juju_api_transport::{Deadline, Description, TransportError, TransportErrorKind};
use serde_json::json;

use crate::script::{connect, shop};
use crate::shop::{Line, Order, Shop, Stock};

fn units() -> [UnitTag; 2] {
    ["db/0", "db/1"].map(|id| UnitTag::new(id).unwrap())
}

#[tokio::test]
async fn a_plain_reply_is_decoded_forgivingly() {
    let (script, shop) = shop(&[1], "2.9.45");
    script.respond(json!({"Item-Count": 3, "type": null, "color": "red", "colour": "", "new": [{"a": 1.5}]}));
    assert_eq!(shop.stock().await.unwrap(), Stock::default().with_item_count(3).with_colour("red"));
    assert_eq!(script.sent(), ["Shop(1).Stock"]);

    script.frame(Ok(r#"{"request-id":2}"#));
    assert_eq!(shop.stock().await.unwrap(), Stock::default());
}

#[tokio::test]
async fn a_request_holds_only_what_is_set() {
    let (script, shop) = shop(&[3], "3.6.0");
    script.respond(json!({}));
    shop.order(&Order::default().with_gift(false).with_lines([Line::default().with_name("tea")])).await.unwrap();
    assert_eq!(script.sent(), [r#"Shop(3).Order {"lines":[{"name":"tea"}],"gift":false}"#]);
}

#[tokio::test]
async fn a_refusal_keeps_its_message_code_and_info_in_any_key_order() {
    let (script, shop) = shop(&[1], "2.9.45");
    for frame in [
        r#"{"error":"no tea","error-code":"brand new","error-info":{"why":"late"},"response":{}}"#,
        r#"{"response":7,"error-info":{"why":"late"},"error-code":"brand new","error":"no tea"}"#,
    ] {
        script.frame(Ok(frame));
        let error = shop.stock().await.unwrap_err();
        assert_eq!(error.server_error(), Some(&ServerError::new("brand new", "no tea").with_info([("why", "late")])));
        assert_eq!(error.to_string(), "Shop.Stock: no tea (brand new)");
        assert!(!error.may_have_been_applied());
    }
}

#[tokio::test]
async fn an_error_inside_a_success_fails_the_call() {
    let (script, shop) = shop(&[1], "2.9.45");
    script.respond(json!({"result": "", "error": {"message": "no default", "code": "not found"}}));
    assert!(shop.default_cloud().await.unwrap_err().is_not_found());

    script.respond(json!({"error": {"error": {"message": "wrapped twice"}}}));
    assert_eq!(shop.order(&Order::default()).await.unwrap_err().to_string(), "Shop.Order: wrapped twice");

    script.respond(json!({"item-count": 0, "Error": "just words"}));
    assert_eq!(shop.refresh(&units()[0]).await.unwrap_err().to_string(), "Shop.Refresh: just words");

    script.respond(json!({"item-count": 2, "Error": {}}));
    assert_eq!(shop.refresh(&units()[0]).await.unwrap().item_count, 2);
}

#[tokio::test]
async fn a_bulk_call_gives_one_outcome_per_input() {
    let (script, shop) = shop(&[1], "2.9.45");
    script.respond(
        json!({"results": [{"result": "", "error": {"message": "gone", "code": "not found"}}, {"result": "k"}]}),
    );
    let borrowed = units();
    let keys = shop.keys(&borrowed).await.unwrap();
    assert_eq!(keys[0].as_ref().unwrap_err().code(), Some(&ErrorCode::NotFound));
    assert_eq!(keys[1].as_ref().unwrap().expose(), "k");
    assert_eq!(script.sent(), [r#"Shop(1).Keys {"entities":[{"tag":"unit-db-0"},{"tag":"unit-db-1"}]}"#]);

    script.respond(json!({"Results": [{"error": {"message": "too late"}}]}));
    assert_eq!(shop.cancel([Order::default()]).one().await.unwrap_err().to_string(), "Shop.Cancel: too late");
}

#[tokio::test]
async fn a_wrong_count_is_an_error_where_answers_pair_with_inputs() {
    let (script, shop) = shop(&[1], "2.9.45");
    (0..3).for_each(|_| script.respond(json!({"results": [{}]})));
    assert_eq!(shop.keys(units()).await.unwrap_err().to_string(), "Shop.Keys: sent 2 items, but the reply has 1");
    assert_eq!(shop.quote(&Order::default()).await.unwrap_err().kind(), ErrorKind::BadReply);
    assert_eq!(shop.find(["a", "b"]).await.unwrap().len(), 1);
}

#[tokio::test]
async fn a_misfit_names_the_call_and_the_path_but_not_the_value() {
    let (script, shop) = shop(&[1], "2.9.45");
    script.respond(json!({"results": [{}, {"item-count": "hunter2"}]}));
    let error = shop.find(["a"]).await.unwrap_err();
    assert_eq!(
        error.to_string(),
        "Shop.Find: cannot read the reply: at `response.results[1].item-count`: \
         expected an integer that is not negative, found a string"
    );
    assert!(error.may_have_been_applied());
}

#[tokio::test]
async fn only_reads_and_unsent_calls_go_again() {
    let (script, shop) = shop(&[1], "2.9.45");
    let cut = || TransportError::new(TransportErrorKind::Disconnected, "cut");

    script.frame(Err(cut()));
    script.respond(json!({"item-count": 1}));
    assert_eq!(shop.stock().await.unwrap().item_count, 1);

    script.frame(Err(cut().never_sent()));
    script.respond(json!({}));
    shop.order(&Order::default()).await.unwrap();
    assert_eq!(script.sent().len(), 4);

    script.frame(Err(cut()));
    assert!(shop.order(&Order::default()).await.unwrap_err().may_have_been_applied());
    assert_eq!(script.sent().len(), 1);
}

#[tokio::test]
async fn deadlines_follow_the_declaration_unless_the_caller_chooses() {
    let (script, shop) = shop(&[1], "2.9.45");
    let second = Duration::from_secs(1);
    (0..3).for_each(|_| script.respond(json!({})));
    shop.stock().await.unwrap();
    shop.wait().await.unwrap();
    shop.with_timeout(second).wait().await.unwrap();
    assert_eq!(*script.deadlines.lock().unwrap(), [Deadline::Default, Deadline::Never, Deadline::After(second)]);
}

#[tokio::test]
async fn a_raw_call_uses_the_highest_served_version() {
    let (script, connection) = connect(&[1, 9], "5.0.0");
    script.respond(json!({"new": true}));
    let call = RawCall::new("Shop", "Novel").params(json!({"a": 1}));
    assert_eq!(call_raw(connection.clone(), call.clone()).await.unwrap(), json!({"new": true}));
    assert_eq!(
        call_raw(connection.clone(), call.params(json!([1]))).await.unwrap_err().kind(),
        ErrorKind::InvalidInput
    );
    assert!(call_raw(connection, RawCall::new("Nope", "Novel")).await.unwrap_err().is_unsupported());
    assert_eq!(script.sent(), [r#"Shop(9).Novel {"a":1}"#]);
}

#[test]
fn a_method_converts_both_ways_for_fakes() {
    let outcomes = vec![Ok("k".into()), Err(ServerError::new("not found", "gone").into())];
    let response = Shop::KEYS.encode_response(&outcomes);
    assert_eq!(response, r#"{"results":[{"result":"k"},{"error":{"code":"not found","message":"gone"}}]}"#);
    assert!(Shop::KEYS.decode_response(&response).unwrap()[1].as_ref().unwrap_err().is_not_found());

    let orders = vec![Order::default().with_notes([("to", "me")])];
    assert_eq!(Shop::CANCEL.decode_params(&Shop::CANCEL.encode_params(&orders)).unwrap(), orders);
}

#[test]
fn redaction_blanks_secrets_and_whatever_is_not_declared() {
    let mut params = json!({"Args": [{"series": "jammy", "Password": "x", "new": ["x", 7]}], "more": "x"});
    Shop::CANCEL.info().redact_params(&mut params);
    let (blank, unknown) = ("REDACTED", "UNDECLARED");
    assert_eq!(params, json!({"Args": [{"series": "jammy", "Password": blank, "new": unknown}], "more": unknown}));

    let refusal = json!({"results": null, "error": {"message": "no", "code": "not found"}});
    let mut response = refusal.clone();
    Shop::KEYS.info().redact_response(&mut response);
    assert_eq!(response, refusal);

    let mut response = json!({"results": [{"result": "x"}, {"error": {"message": "no", "info": {"macaroon": "x"}}}]});
    Shop::KEYS.info().redact_response(&mut response);
    assert_eq!(
        response,
        json!({"results": [{"result": blank}, {"error": {"message": "no", "info": {"macaroon": blank}}}]})
    );

    let mut start = json!({"watcher-id": "7", "changes": ["a"]});
    Shop::WATCH_STOCK.info().redact_response(&mut start);
    assert_eq!(start, json!({"watcher-id": "7", "changes": ["a"]}));
}

#[test]
fn redaction_keeps_only_the_settings_that_are_known_to_be_harmless() {
    for (key, value, is_kept) in [
        ("default-base", "ubuntu@24.04", true),
        ("logging-config", "<root>=INFO", true),
        ("logging-output", "https://ann:hunter2@logs", false),
        ("http-proxy", "http://squid:3128", false),
        ("a-key-of-a-later-release", "hunter2", false),
        ("apt-mirror", "see ftp://mirror and http://ann:hunter2@mirror/ubuntu", false),
        ("juju-https-proxy", "ann:hunter2@squid:3128", false),
        ("caas-image-repo", r#"{"password": "hunter2"}"#, false),
        ("cloudinit-userdata", "password: hunter2", false),
    ] {
        let mut params = json!({"config": {key: value}});
        ModelConfig::MODEL_SET.info().redact_params(&mut params);
        let mut response = json!({"config": {key: {"value": value, "source": "model"}}});
        ModelConfig::MODEL_GET.info().redact_response(&mut response);
        let expected = if is_kept { value } else { "REDACTED" };
        assert_eq!([&params["config"][key], &response["config"][key]["value"]], [expected; 2], "{key}");
    }
}

#[test]
fn a_bundles_list_of_errors_is_the_calls_error() {
    let mut response = json!({"errors": ["no charm", "no machine 3"]});
    Bundle::GET_CHANGES.info().redact_response(&mut response);
    let error = Bundle::GET_CHANGES.decode_response(&response.to_string()).unwrap_err();
    assert_eq!(error.server_error().unwrap().message, "no charm\nno machine 3");
    let changes = Bundle::GET_CHANGES.decode_response(r#"{"changes":[{"id":"deploy-1"}],"errors":[]}"#).unwrap();
    assert_eq!(changes[0].id, "deploy-1");
}
