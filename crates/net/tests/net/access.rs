use std::time::{Duration, SystemTime};

use ring::digest::{SHA256, digest};
use tetravox_chunk::Region;
use tetravox_edit::{Action, Editor};
use tetravox_net::internal::certificate;
use tetravox_net::{Answer, ClientEvent, Command, Invite, PlayerKey, Role, Rules, ServerOptions};
use tetravox_terrain::Flat;
use tetravox_world::World;

use crate::kit::{Guest, Hosted, blocks, name_at, options, options_of};

fn refusal(invite: &Invite, key: &PlayerKey) -> String {
    Guest::join(invite, options_of(key, "Ann")).err().expect("a refusal").to_string()
}

#[test]
fn a_name_belongs_to_its_key() {
    let (hosted, key) = (Hosted::flat(), PlayerKey::generate());
    let join =
        |key: &PlayerKey, name| Guest::join(&hosted.invite(Role::Builder), options_of(key, name)).unwrap();
    let mut first = join(&key, "Alice");
    assert_eq!(join(&PlayerKey::generate(), "AIice").client.name(), "AIice2");
    let again = join(&key.to_secret_text().parse().unwrap(), "Alice");
    assert_eq!((again.client.name(), again.client.id()), ("Alice", key.id()));
    assert_eq!(first.end(), "you have joined from somewhere else");
    drop(again);
    assert_eq!(join(&PlayerKey::generate(), "alice").client.name(), "alice3");
}

#[test]
fn invites_roles_and_bans_survive_a_restart_and_an_invite_can_be_revoked() {
    let (folder, [ann, bob]) = (tempfile::tempdir().unwrap(), [(); 2].map(|()| PlayerKey::generate()));
    let path = folder.path().join("w");
    let hosted = Hosted::start(tetravox_store::create(&path, Flat::new()).unwrap().0, Rules::creative());
    let (invite, mut owner) = (hosted.invite(Role::Builder), hosted.join(Role::Owner, "Olga"));
    let [mut demoted, mut banned] = [(&ann, "Ann"), (&bob, "Bob")]
        .map(|(key, name)| Guest::join(&invite, options_of(key, name)).unwrap());
    assert!(owner.ask(Command::Ban("Olga".into())).unwrap_err().contains("lock yourself out"));
    assert!(owner.ask(Command::Ban("Nobody".into())).unwrap_err().contains("nobody named"));
    owner.ask(Command::SetRole("Ann".into(), Role::Visitor)).unwrap();
    demoted.until("the new role", |guest| guest.client.role() == Role::Visitor);
    owner.ask(Command::Ban("Bob".into())).unwrap();
    owner.ask(Command::Kick("Ann".into())).unwrap();
    assert_eq!([banned.end(), demoted.end()], ["you are banned from this world", "an owner has put you out"]);

    drop(hosted);
    let hosted = Hosted::start(tetravox_store::open(&path).unwrap().0, Rules::creative());
    assert_eq!(hosted.invite(Role::Builder), invite);
    owner.event("the resumption", |event| matches!(event, ClientEvent::Resumed).then_some(()));
    let mut stays = Guest::join(&invite, options_of(&ann, "Ann")).unwrap();
    assert_eq!(
        (stays.client.role(), refusal(&invite, &bob).as_str()),
        (Role::Visitor, "you are banned from this world")
    );
    owner.ask(Command::Unban("Bob".into())).unwrap();

    let Ok(Answer::Invite(new)) = owner.ask(Command::Revoke(Role::Builder)) else { panic!("no invite") };
    assert!([&ann, &bob, &PlayerKey::generate()].iter().all(|key| refusal(&invite, key).contains("revoked")));
    assert_eq!(
        Guest::join(&new.parse().unwrap(), options_of(&bob, "Bob")).unwrap().client.role(),
        Role::Builder
    );
    assert!(stays.ask(Command::Invite(Role::Owner)).is_err() && stays.ask(Command::Players).is_ok());
}

#[test]
fn a_refused_edit_is_taken_back_whole_and_doors_open_for_everyone() {
    let (hosted, home) = (Hosted::flat(), Region::new([0, 0, 0], [4, 4, 4]));
    let [mut owner, mut builder, mut visitor] =
        [Role::Owner, Role::Builder, Role::Visitor].map(|role| hosted.join(role, "a"));
    owner.ask(Command::Protect("home".into(), home)).unwrap();
    let door = owner.world.prop("door").unwrap();
    let block = owner.world.materials().prop_block(door);
    Editor::new().perform(&mut owner.world, &Action::SetProp { cell: [2, 0, 2].into(), block }).unwrap();
    owner.put([1, 0, 1], "gold");
    let (all, brick) = (Region::new([-100, 0, 0], [100, 4, 4]), builder.world.material("brick").unwrap());
    let before = hosted.blocks(all);

    builder.sees([1, 0, 1], "gold");
    for region in [Region::new([-1, 0, 0], [0, 0, 0]), all] {
        builder.world.fill(region, brick).unwrap();
        assert!(builder.refusal().contains("is in the protected region \"home\""));
        builder.until("the blocks as they were", |guest| blocks(&guest.world, all) == before);
    }
    visitor.sees([1, 0, 1], "gold");
    for name in ["brick", "#123456"] {
        visitor.put([9, 0, 0], name);
        assert!(visitor.refusal().contains("visitors may not build"));
        visitor.sees([9, 0, 0], "air");
    }
    assert!(
        hosted.blocks(all) == before
            && hosted.with(|serving| serving.world.materials().find("#123456").is_none())
    );

    for (guest, state) in [(&mut visitor, 1), (&mut builder, 0)] {
        let state_in = |world: &World| world.read_block([2, 0, 2]).unwrap().prop().unwrap().state();
        guest.until("the door", |guest| state_in(&guest.world) != state);
        Editor::new().perform(&mut guest.world, &Action::Use([2, 0, 2].into())).unwrap();
        guest.world.save().unwrap();
        assert_eq!(hosted.with(move |serving| state_in(&serving.world)), state);
    }
    owner.ask(Command::Unprotect("Home".into())).unwrap();
    builder.put([0, 0, 0], "brick");
    assert_eq!([hosted.name_at([0, 0, 0]), name_at(&builder.world, [0, 0, 0])], ["brick"; 2]);
}

#[test]
fn another_server_another_game_and_a_full_server_are_told_of() {
    let mut rules = Rules::creative();
    (rules.game, rules.max_players) = ("tag 2".into(), 1);
    let (hosted, other) = (Hosted::start(World::new(Flat::new()).unwrap(), rules), Hosted::flat());
    let invite = hosted.invite(Role::Builder);
    let join = |invite: &Invite, game| {
        Guest::join(invite, options("Ann").game(game)).map_err(|error| error.to_string())
    };
    let impostor = invite.at(&other.invite(Role::Builder).address()).unwrap();
    assert!(join(&impostor, "tag 2").err().unwrap().contains("not the server that the invite is for"));
    assert!(
        join(&invite, "tag 1")
            .err()
            .unwrap()
            .contains(r#"runs the game "tag 2", and this is "tag 1": update"#)
    );
    let _first = join(&invite, "tag 2").unwrap();
    assert_eq!(join(&invite, "tag 2").err().unwrap(), "the server is full");
    assert!(join(&hosted.invite(Role::Owner), "tag 2").is_ok());
    assert!(invite.address().starts_with("127.0.0.1:"));
}

#[test]
fn no_other_owner_can_put_the_host_out() {
    let key = PlayerKey::generate();
    let hosted = Hosted::with_options(World::new(Flat::new()).unwrap(), ServerOptions::new().owner(key.id()));
    let host = Guest::join(&hosted.invite(Role::Visitor), options_of(&key, "Ann")).unwrap();
    assert_eq!(host.client.role(), Role::Owner);
    let mut other = hosted.join(Role::Owner, "Olga");
    for command in [
        Command::Ban("Ann".into()),
        Command::Kick("Ann".into()),
        Command::SetRole("Ann".into(), Role::Visitor),
    ] {
        assert_eq!(other.ask(command).unwrap_err(), "Ann is the host");
    }
}

/// `wtransport` checks a certificate by its hash under the rules of the WebTransport specification, as browsers do.
#[test]
fn a_browser_can_work_out_the_certificate_from_the_invite() {
    use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

    let hosted = Hosted::flat();
    let invite = hosted.invite(Role::Visitor);
    let code = BASE64_URL_SAFE_NO_PAD.decode(invite.to_string().rsplit('/').next().unwrap()).unwrap();
    let hash = |key, time| <[u8; 32]>::try_from(digest(&SHA256, &certificate(key, time)).as_ref()).unwrap();
    let (now, day) = (SystemTime::now(), Duration::from_secs(86_400));
    let hashes = [now - day, now + day].map(|time| hash(code.first_chunk().unwrap(), time).into());
    let settings = wtransport::ClientConfig::builder().with_bind_address("127.0.0.1:0".parse().unwrap());
    let settings = settings.with_server_certificate_hashes(hashes).build();
    crate::raw::runtime().block_on(async {
        wtransport::Endpoint::client(settings)
            .unwrap()
            .connect(format!("https://{}/", invite.address()))
            .await
            .unwrap();
    });
    // A page and a server of different releases must make the same bytes. Chromium 156 accepts these.
    assert_eq!(hash(&[7; 64], SystemTime::UNIX_EPOCH + day * 20_000)[..6], [211, 141, 151, 160, 242, 118]);
}
