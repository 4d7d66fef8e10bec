//! Several agents at once, each with its own server.

use std::collections::BTreeSet;
use std::thread;

use crate::on_both;
use crate::support::{Bench, Client, Json};

on_both!(concurrent_appends_and_tags_all_survive);

fn all_at_once(clients: Vec<Client>, work: impl Fn(usize, &mut Client) + Sync) {
    thread::scope(|scope| {
        for (number, mut client) in clients.into_iter().enumerate() {
            let work = &work;
            scope.spawn(move || work(number, &mut client));
        }
    });
}

fn concurrent_appends_and_tags_all_survive(bench: Bench) {
    let note = bench.client().run("note add 开头").text("note/id").to_owned();
    let todo = bench.client().run("todo add 共用").text("writes/0/id").to_owned();
    let homes: Vec<_> = if bench.is_local() {
        vec![bench.clone(); 8]
    } else {
        (0..4).map(|_| bench.elsewhere()).collect()
    };
    let agents = homes.len();
    all_at_once(homes.iter().map(Bench::client).collect(), |agent, client| {
        for line in 0..50 {
            client.run(&format!("note append {note} {agent}:{line}"));
            if line < 25 {
                client.run(&format!("todo tag {todo} --add t{agent}-{line}"));
            }
        }
    });

    let stored = bench.rows("notes").remove(0);
    let lines: Vec<_> = stored.text("content_md").lines().collect();
    assert_eq!(lines.len(), 1 + agents * 50);
    for agent in 0..agents {
        let own = lines.iter().filter_map(|line| line.strip_prefix(&format!("{agent}:")));
        assert!(own.map(|line| line.parse::<u32>().unwrap()).eq(0..50));
    }
    let stored = bench.rows("todos").remove(0);
    let tags: BTreeSet<_> = stored.items("tags").iter().map(|tag| tag.as_str().unwrap()).collect();
    assert_eq!(tags.len(), agents * 25);
}

#[test]
fn several_processes_can_make_the_first_start_together() {
    for _ in 0..5 {
        let bench = Bench::local();
        let clients = (0..8).map(|_| bench.client()).collect();
        all_at_once(clients, |agent, client| drop(client.run(&format!("todo add 第{agent}个"))));
        assert_eq!((bench.rows("todos").len(), bench.rows("todo_categories").len()), (8, 5));
    }
}
