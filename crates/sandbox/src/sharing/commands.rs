//! The console's commands for a shared world. They go to its server.

use anyhow::{Result, anyhow};
use serde_json::{Value, json};
use tetravox::chunk::Region;
use tetravox::net::{Answer, Command, Role};

/// Each command's name, and a word for each of its arguments.
pub(crate) const USAGES: [(&str, &str); 13] = [
    ("say", "TEXT"),
    ("players", ""),
    ("regions", ""),
    ("status", ""),
    ("invite", "[visitor|builder|owner]"),
    ("revoke", "[visitor|builder|owner]"),
    ("role", "PLAYER visitor|builder|owner"),
    ("kick", "PLAYER"),
    ("ban", "PLAYER"),
    ("unban", "PLAYER"),
    ("rollback", "PLAYER"),
    ("protect", "NAME X Y Z X Y Z"),
    ("unprotect", "NAME"),
];

#[derive(Debug, PartialEq)]
pub(crate) enum Request {
    Say(String),
    Command(Command),
}

/// How the command that a line starts with is used, if it is one of these.
pub(crate) fn usage(line: &str) -> Option<String> {
    let first = line.split_whitespace().next()?.trim_start_matches('/');
    let (name, parameters) = USAGES.iter().find(|(name, _)| name.eq_ignore_ascii_case(first))?;
    Some(format!("{name} {parameters}").trim_end().into())
}

/// `None` for a line that is none of these commands.
pub(crate) fn parse(line: &str) -> Option<Result<Request>> {
    let usage = usage(line)?;
    let name = usage.split(' ').next()?;
    let rest = line.trim().split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim());
    if name == "say" && !rest.is_empty() {
        return Some(Ok(Request::Say(rest.into())));
    }
    let words =
        rest.split(|letter: char| letter.is_whitespace() || letter == ',').filter(|word| !word.is_empty());
    let words = Vec::from_iter(words.take_while(|word| !word.starts_with('#')));
    Some(command(name, &words).map(Request::Command).ok_or_else(|| anyhow!("write it as: {usage}")))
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
        ("protect", &[region, ref corners @ ..]) => {
            let numbers = corners.iter().map(|number| number.parse().ok()).collect::<Option<Vec<i32>>>()?;
            let [a, b, c, x, y, z] = numbers.try_into().ok()?;
            Command::Protect(region.into(), Region::new([a, b, c], [x, y, z]))
        }
        _ => return None,
    })
}

/// The lines that an answer prints.
pub(crate) fn lines(answer: &Answer) -> Vec<Value> {
    match answer {
        Answer::Invite(invite) => vec![json!({ "invite": invite })],
        Answer::Players(members) => members.iter().map(|member| json!(member)).collect(),
        Answer::Regions(regions) => regions.iter().map(|region| json!(region)).collect(),
        Answer::Status(status) => vec![json!(status)],
        Answer::RolledBack(cells) => vec![json!({ "cells": cells })],
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_are_typed_as_the_other_commands_are() {
        let parsed = |line| parse(line).map(|request| request.map_err(|error| error.to_string()));
        let home = Command::Protect("home".into(), Region::new([0, 1, 2], [-3, 4, 5]));
        assert_eq!(parsed("\t/Protect home 0,1,2  -3 4 5 # ours"), Some(Ok(Request::Command(home))));
        assert_eq!(parsed("say  hi, #1 "), Some(Ok(Request::Say("hi, #1".into()))));
        assert_eq!(
            parsed("role Ann king"),
            Some(Err("write it as: role PLAYER visitor|builder|owner".into()))
        );
        assert_eq!([parsed("set 0 0 0 brick"), parsed(""), parsed("# kick Ann")], [None, None, None]);
        assert!(USAGES.iter().all(|(name, _)| parse(name).is_some()));
    }
}
