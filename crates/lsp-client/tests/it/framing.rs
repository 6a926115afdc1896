use proptest::collection::vec;
use proptest::prelude::*;
use rstest::rstest;
use sightline_lsp_client::{Error, frame};
use tokio::io::BufReader;

use crate::peer::{FILE, opened, options, within};

fn block_on<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap().block_on(future)
}

/// The frames in `bytes` when they arrive `chunk` at a time, and what ended the stream.
fn read_all(bytes: &[u8], chunk: usize, limit: usize) -> (Vec<Vec<u8>>, Error) {
    block_on(async {
        let (mut input, mut bodies) = (BufReader::with_capacity(chunk, bytes), Vec::new());
        loop {
            match frame::read(&mut input, limit).await {
                Ok(body) => bodies.push(body),
                Err(end) => return (bodies, end),
            }
        }
    })
}

fn near_frames() -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![
        "Content-Length: ?-?[0-9]{1,2}\r?\n\r?\n".prop_map(String::into_bytes),
        "(content-length:|Content-Type: x|\r\n|\n|:|[0-9]{1,25}|é)".prop_map(String::into_bytes),
        vec(any::<u8>(), 0..30),
    ];
    vec(piece, 0..12).prop_map(|pieces| pieces.concat())
}

fn any_json() -> impl Strategy<Value = serde_json::Value> {
    use serde_json::Value;
    let key = "(uri|range|start|end|line|character|contents|value|kind|token|items|diagnostics|version|name|children)";
    let leaf = prop_oneof![
        Just(Value::Null),
        (-2i64..3).prop_map(Value::from),
        "(file:///w/a\\.x|file:|file://h|begin|end|é)".prop_map(Value::from),
    ];
    leaf.prop_recursive(4, 32, 5, move |inner| {
        prop_oneof![vec(inner.clone(), 0..4).prop_map(Value::from), vec((key, inner), 0..5).prop_map(Value::from_iter)]
    })
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn frames_survive_any_chunking(bodies in vec(vec(any::<u8>(), 0..200), 0..6), chunk in 1usize..64) {
        let stream: Vec<u8> = bodies.iter().flat_map(|body| frame::encode(body)).collect();
        prop_assert_eq!(read_all(&stream, chunk, 200), (bodies, Error::Closed));
    }

    #[test]
    fn a_cut_frame_is_never_delivered(body in vec(any::<u8>(), 0..200), cut in any::<prop::sample::Index>()) {
        let whole = frame::encode(&body);
        prop_assert_eq!(read_all(&whole[..cut.index(whole.len())], 7, 200), (Vec::new(), Error::Closed));
    }

    #[test]
    fn damaged_streams_end_within_the_limit_however_they_arrive(stream in near_frames(), chunk in 1usize..16) {
        let outcome = read_all(&stream, chunk, 40);
        prop_assert!(outcome.0.iter().all(|body| body.len() <= 40));
        prop_assert_eq!(outcome, read_all(&stream, 4096, 40));
    }

    #[test]
    fn messages_of_any_shape_leave_the_connection_working(
        method in "(\\$/progress|textDocument/publishDiagnostics|experimental/serverStatus|window/logMessage)",
        params in any_json(),
        result in any_json(),
    ) {
        block_on(async {
            let (client, mut peer) = opened(options()).await;
            peer.send(serde_json::json!({ "method": method, "params": params })).await;
            assert!(peer.request("workspace/configuration", params).await["result"].is_array());
            let asked = client.document_symbols(FILE, within(5000));
            tokio::join!(asked, peer.reply("textDocument/documentSymbol", result)).0.unwrap();
        });
    }
}

#[test]
fn a_body_at_the_limit_is_read_and_one_more_byte_is_not() {
    assert_eq!(read_all(&frame::encode(&[0; 10]), 64, 10).0.len(), 1);
    assert_eq!(read_all(&frame::encode(&[0; 11]), 64, 10).1, Error::TooLarge { size: 11, limit: 10 });
}

#[test]
fn headers_at_the_limit_are_read_and_one_more_byte_is_not() {
    let headers = |size: usize| format!("Content-Length: 0\r\nContent-Type: {}\r\n\r\n", "x".repeat(size - 37));
    assert_eq!(read_all(headers(frame::MAX_HEADER_BYTES).as_bytes(), 64, 10).0.len(), 1);
    assert!(matches!(read_all(headers(frame::MAX_HEADER_BYTES + 1).as_bytes(), 64, 10).1, Error::Garbage(_)));
}

#[rstest]
#[case("hello\n")]
#[case("warning: no config\n")]
#[case("\r\n")]
#[case("Content-Length: -1\r\n\r\n")]
#[case("Content-Length: 99999999999999999999999\r\n\r\n")]
#[case("Content-Length: 1\r\nContent-Length: 2\r\n\r\nab")]
fn bad_headers_are_garbage(#[case] stream: &str) {
    assert!(matches!(read_all(stream.as_bytes(), 64, 10), (bodies, Error::Garbage(_)) if bodies.is_empty()));
}
