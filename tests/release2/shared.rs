//! A world that was shared with release 2 still knows its invites, its members and their edits.

use std::ops::ControlFlow;

use tetravox::net::{Answer, Client, Command, Invite, JoinOptions, NetError, Role, Server, ServerOptions};
use tetravox::prelude::*;
use tetravox::store;

use crate::folder::Folder;

/// Made for this test. They open nothing but `files/world.tvx`.
const INVITE: &str = "tetravox://127.0.0.1:42168/ffhd5PeZdb7uEw7mteU91jPOOoFJwsFvDPPFKoQIxS0R4tceWYvQZFsDQynhOwc5c2gg4lJPwhE_9kiFnuSYoKJ7esL3A6A--0G7bbvbPeE";
const ANN: &str = "ucaNemWOVTKcozjsxNxYzktidFFF7mb1BPt0ylqDXmE";

#[test]
fn an_old_invite_lets_an_old_member_in_with_her_role_and_her_place() {
    let folder = Folder::new();
    let (mut world, _file) = store::open(folder.path("world.tvx")).unwrap();
    let mut server = Server::start(&mut world, ServerOptions::new()).unwrap();

    let Ok(Answer::Players(members)) = server.command(&mut world, &Command::Players) else { panic!() };
    let members = Vec::from_iter(members.iter().map(|member| (&member.name[..], member.role, member.banned)));
    assert_eq!(members, [("Ann", Role::Owner, false), ("Bob", Role::Builder, true)]);
    let Ok(Answer::Regions(regions)) = server.command(&mut world, &Command::Regions) else { panic!() };
    let regions = Vec::from_iter(regions.iter().map(|protected| (&protected.name[..], protected.region)));
    assert_eq!(regions, [("home", Region::new([0; 3], [9; 3]))]);

    let invite = INVITE.parse::<Invite>().unwrap().at(&server.address().to_string()).unwrap();
    let serving = server.spawn(world, |_, _, _| Ok::<_, NetError>(ControlFlow::Continue(()))).unwrap();
    let (mut world, mut ann) = Client::join(&invite, JoinOptions::new(ANN.parse().unwrap(), "Ann")).unwrap();
    assert_eq!((ann.name(), ann.role()), ("Ann", Role::Owner));
    assert!(ann.body().position().distance(DVec3::new(40.5, 0.0, 2.5)) < 0.1);

    // Bob put this, and the log of his edits takes it back.
    let name = |world: &World| world.materials().name(world.read_block([40, 0, 0]).unwrap().material()).to_owned();
    assert_eq!(name(&world), "brick");
    ann.command(Command::RollBack("Bob".into())).unwrap();
    let is_taken_back = (0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        ann.update(&mut world).unwrap();
        name(&world) == "air"
    });
    assert!(is_taken_back);
    serving.stop().unwrap();
}
