use tetravox::net::{Client, ClientEvent, Invite, JoinOptions, PlayerKey, Role, Server, ServerOptions};
use tetravox::prelude::*;

use crate::desk::{Desk, built, eventually};

const FLAT: &str = "play w.tvx --preset flat --view-distance 32 --name Ann";
const FRIENDS_PAGE: [f64; 2] = [820.0, 152.0];
const INVITE: [f64; 2] = [410.0, 270.0];
const PASTE_FIELD: [f64; 2] = [600.0, 340.0];
const STOP_SHARING: [f64; 2] = [845.0, 199.0];

fn open_friends(desk: &Desk) {
    desk.send("key Escape");
    desk.let_appear();
    desk.click(FRIENDS_PAGE);
    desk.let_appear();
}

fn clipboard(desk: &Desk) -> Option<Invite> {
    let output = desk
        .command("xclip")
        .args(["-out", "-selection", "clipboard"])
        .output()
        .expect("tests/run installs xclip");
    String::from_utf8_lossy(&output.stdout).parse().ok()
}

#[test]
#[ignore = "needs a display"]
fn a_host_invites_a_friend_and_keeps_their_undo_and_what_both_have_built() {
    let mut desk = Desk::new();
    desk.start(FLAT);
    desk.console("set 3 0 -3 brick");
    desk.saved("w.tvx", "the brick", |world| (built(world).len() == 1).then_some(()));
    open_friends(&desk);
    desk.click(INVITE);
    let invite = eventually("an invite on the clipboard", || clipboard(&desk));
    desk.send("key Escape");

    let (mut world, mut client) =
        Client::join(&invite, JoinOptions::new(PlayerKey::generate(), "Bob")).unwrap();
    assert_eq!(built(&world).len(), 1);
    client.set_body(Body::new([0.5, 0.5, -3.5]).unwrap());
    let gold = world.material("gold").unwrap();
    world.set([-3, 0, -3], gold).unwrap();
    let mut until = |what: &str, is_done: &dyn Fn(&World, &[ClientEvent]) -> bool| {
        eventually(what, || client.update(&mut world).ok().filter(|events| is_done(&world, events)));
    };
    // Nothing else on a lawn has the blue of his trousers.
    let is_denim = |&&[red, green, blue]: &&[u8; 3]| red < 70 && green < 100 && blue > green + 25;
    until("Bob in the window", &|_, _| desk.screen().iter().filter(is_denim).count() > 150);

    desk.send("key z");
    until("the undo", &|world, _| built(world) == [([-3, 0, -3].into(), gold.into())]);
    desk.send("key semicolon");
    desk.let_appear();
    desk.enter("hello");
    let is_hello = |event: &ClientEvent| matches!(event, ClientEvent::Chat { from: Some(from), text, .. } if from == "Ann" && text == "hello");
    until("the chat", &|_, events| events.iter().any(is_hello));

    open_friends(&desk);
    desk.click(STOP_SHARING);
    until("the end", &|_, events| events.iter().any(|event| matches!(event, ClientEvent::Lost(_))));
    desk.send("key Escape");
    desk.console("set 5 0 -3 planks");
    desk.saved("w.tvx", "both blocks", |world| (built(world).len() == 2).then_some(()));
    assert!(desk.signal("TERM").success());
}

#[test]
#[ignore = "needs a display"]
fn a_guest_joins_from_the_menu_walks_builds_and_keeps_their_hotbar() {
    let (mut desk, mut world) = (Desk::new(), World::new(Flat::new()).unwrap());
    let mut rules = tetravox::net::Rules::creative();
    rules.personal_keys.push(tetravox::console::PLAYER_KEY.into());
    let mut server = Server::start(&mut world, ServerOptions::new().rules(rules)).unwrap();
    let invite = server.invite(Role::Builder);
    let mut until = |what: &str, is_done: &dyn Fn(&World, Option<DVec3>) -> bool| {
        eventually(what, || {
            server.update(&mut world).unwrap();
            is_done(
                &world,
                server.players().find_map(|player| player.replica).map(|replica| replica.position),
            )
            .then_some(())
        });
    };
    desk.start(FLAT);
    open_friends(&desk);
    desk.click(PASTE_FIELD);
    desk.enter(&invite.to_string());
    until("the guest", &|_, feet| feet.is_some());
    until("the shared world", &|_, _| desk.title().contains(&invite.address()));

    desk.send("key 3 keydown w");
    until("their steps", &|_, feet| feet.is_some_and(|feet| feet.z < -2.0));
    desk.send("keyup w");
    desk.console("set 2 0 2 brick");
    until("their block", &|world, _| built(world).len() == 1);
    until("their record", &|world, _| {
        let keys = world.data_keys("tetravox.server.personal/").unwrap();
        keys.iter()
            .any(|key| String::from_utf8(world.data(key).unwrap().unwrap()).unwrap().contains(r#""slot":2"#))
    });
    desk.saved("w.tvx", "their own world as it was", |world| built(world).is_empty().then_some(()));
}
