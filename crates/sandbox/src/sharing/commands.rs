//! The console's commands for a shared world. They go to its server.

use anyhow::{Result, anyhow};
use serde_json::{Value, json};
use tetravox::chunk::Region;
use tetravox::console::Console;
use tetravox::net::{Answer, Command, Role};
use tetravox::world::World;

/// Each command's usage, and its help.
const COMMANDS: &[(&str, &str)] = &[
    ("say TEXT", "Says a line to everyone."),
    ("players", "Lists everyone who has ever joined."),
    ("regions", "Lists the protected regions."),
    ("status", "Tells the server's players, tick times and traffic."),
    ("invite [visitor|builder|owner]", "Tells an invite."),
    ("revoke [visitor|builder|owner]", "Replaces an invite with a new one."),
    ("role PLAYER visitor|builder|owner", "Changes what a player may do."),
    ("kick PLAYER", "Puts a player out."),
    ("ban PLAYER", "Puts a player out for good."),
    ("unban PLAYER", "Lets a banned player in again."),
    ("rollback PLAYER", "Takes back every block that a player has changed. It cannot be undone."),
    ("protect NAME X Y Z X Y Z", "Lets only owners change a region."),
    ("unprotect NAME", "Lets builders change it again."),
];

#[derive(Debug, PartialEq)]
pub(crate) enum Request {
    Say(String),
    Command(Command),
}

/// No argument here can hold a space or a comma, so quotes only need taking off.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|letter: char| letter.is_whitespace() || letter == ',');
    words.filter(|word| !word.is_empty()).map(|word| word.trim_matches('"'))
}

fn first_word(line: &str) -> &str {
    words(line).next().unwrap_or_default().trim_start_matches('/')
}

/// How the command that a line starts with is used, if it is one of these.
pub(crate) fn usage(line: &str) -> Option<&'static str> {
    COMMANDS
        .iter()
        .map(|&(usage, _)| usage)
        .find(|usage| first_word(usage).eq_ignore_ascii_case(first_word(line)))
}

/// What a line that asks for help gets of these commands, as text or as JSON, and whether that is all of its answer.
pub(crate) fn help(line: &str, is_for_a_person: bool) -> (Vec<String>, bool) {
    let topic = line.split_whitespace().nth(1).map(usage);
    let is_wanted =
        |own| first_word(line).eq_ignore_ascii_case("help") && topic.is_none_or(|topic| topic == Some(own));
    let describe = |&(usage, help): &(&str, &str)| match is_for_a_person {
        true => format!("{usage}: {help}"),
        false => json!({ "command": first_word(usage), "help": help, "usage": usage }).to_string(),
    };
    let lines = Vec::from_iter(COMMANDS.iter().filter(|(usage, _)| is_wanted(*usage)).map(describe));
    let is_all = topic.is_some() && !lines.is_empty();
    (lines, is_all)
}

/// `None` for a line that is none of these commands.
pub(crate) fn parse(line: &str, console: &Console, world: &World) -> Option<Result<Request>> {
    let usage = usage(line)?;
    let (name, misuse) = (first_word(usage), || anyhow!("write it as: {usage}"));
    let text = line.trim().split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim());
    let words = Vec::from_iter(words(line).skip(1).take_while(|word| !word.starts_with('#')));
    Some(match (name, &words[..]) {
        ("say", _) if !text.is_empty() => Ok(Request::Say(text.into())),
        ("protect", &[region, ref corners @ ..]) if corners.len() == 6 => console
            .parse_cells(world, &corners.join(" "))
            .map(|cells| Request::Command(Command::Protect(region.into(), Region::new(cells[0], cells[1]))))
            .map_err(Into::into),
        _ => command(name, &words).map(Request::Command).ok_or_else(misuse),
    })
}

fn command(name: &str, words: &[&str]) -> Option<Command> {
    Some(match (name, words) {
        ("players", []) => Command::Players,
        ("regions", []) => Command::Regions,
        ("status", []) => Command::Status,
        ("invite", []) => Command::Invite(Role::Builder),
        ("invite", [role]) => Command::Invite(role.parse().ok()?),
        ("revoke", []) => Command::Revoke(Role::Builder),
        ("revoke", [role]) => Command::Revoke(role.parse().ok()?),
        ("role", &[player, role]) => Command::SetRole(player.into(), role.parse().ok()?),
        ("kick", &[player]) => Command::Kick(player.into()),
        ("ban", &[player]) => Command::Ban(player.into()),
        ("unban", &[player]) => Command::Unban(player.into()),
        ("rollback", &[player]) => Command::RollBack(player.into()),
        ("unprotect", &[region]) => Command::Unprotect(region.into()),
        _ => return None,
    })
}

/// The lines that an answer prints.
pub(crate) fn lines(answer: &Answer) -> Vec<String> {
    let values = match answer {
        Answer::Invite(invite) => vec![json!({ "invite": invite })],
        Answer::Players(members) => members.iter().map(|member| json!(member)).collect(),
        Answer::Regions(regions) => regions.iter().map(|region| json!(region)).collect(),
        Answer::Status(status) => vec![json!(status)],
        Answer::RolledBack(cells) => vec![json!({ "cells": cells })],
        _ => Vec::new(),
    };
    values.iter().map(Value::to_string).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_are_typed_as_the_other_commands_are() {
        let (mut console, world) = (Console::new(), World::new(tetravox::terrain::Void::new()).unwrap());
        console.set_origin(Some([0.5, 1.0, 2.5].into()));
        let parsed =
            |line| parse(line, &console, &world).map(|request| request.map_err(|error| error.to_string()));
        let home = Command::Protect("home".into(), Region::new([0, 1, 2], [-3, 4, 5]));
        for line in ["\t/Protect home 0,1,2  -3 4 5 # ours", "protect,\"home\" ~ ~ ~ −3 ~3 5"] {
            assert_eq!(parsed(line), Some(Ok(Request::Command(home.clone()))), "{line}");
        }
        assert!(parsed("protect home 0 0 nan 1 1 1").unwrap().unwrap_err().contains("\"nan\" is not"));
        assert_eq!(parsed("say  hi, #1 "), Some(Ok(Request::Say("hi, #1".into()))));
        assert_eq!(
            parsed("role Ann king"),
            Some(Err("write it as: role PLAYER visitor|builder|owner".into()))
        );
        assert_eq!([parsed("set 0 0 0 brick"), parsed(""), parsed("# kick Ann")], [None, None, None]);
    }

    #[test]
    fn help_has_them_beside_the_others() {
        assert_eq!(help("HELP kick", true), (vec!["kick PLAYER: Puts a player out.".into()], true));
        let counted =
            ["help", "help fill", "kick help"].map(|line| (help(line, false).0.len(), help(line, false).1));
        assert_eq!(counted, [(COMMANDS.len(), false), (0, false), (0, false)]);
    }
}
