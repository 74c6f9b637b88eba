//! Commands whose reader has left, as in `themekeep openapi | head -1`.

use std::io::pipe;

use crate::support::node::Setup;

#[test]
fn a_command_with_no_reader_does_its_work_and_exits_as_it_would_have() {
    let setup = Setup::new(&[]);
    let commands = [
        ("openapi", 0),
        ("completions bash", 0),
        ("token create unread --role viewer", 0),
        ("verify", 0),
        ("restore no-such-folder", 1),
    ];
    for (words, status) in commands {
        let (reader, writer) = pipe().unwrap();
        drop(reader);
        let mut command = setup.command(&Vec::from_iter(words.split(' ')));
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        let ended = command.status().unwrap();
        assert_eq!(ended.code(), Some(status), "{words}");
    }
}
