use std::fs::File;
use std::io::{self, BufReader, BufWriter, ErrorKind, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};

use anyhow::{Context, Result, anyhow, ensure};
use tetravox::console::{Console, ConsoleError, Outcome, Script, ScriptError};
use tetravox::edit::Editor;
use tetravox::world::World;

use crate::arguments::MaterialFolders;
use crate::interruption::{Interruption, POLL_INTERVAL};
use crate::output;
use crate::progress::ProgressReporter;
use crate::sharing::{self, ToolClient, WorldSource};
use crate::sky::SharedSky;

/// Run console commands on a world, one a line. It saves at `save` and at the end, but not after a bad line
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The world's file, or an invite
    #[arg(value_parser = WorldSource::parser())]
    world: WorldSource,
    /// A text file of commands; without it, standard input. The command `help` lists them
    script: Option<PathBuf>,
    #[command(flatten)]
    materials: MaterialFolders,
}

/// A script that roams would otherwise keep every chunk that it has touched.
const MOST_LOADED_CHUNKS: usize = 8192;

type Lines = Receiver<Result<String, ScriptError>>;

pub(crate) fn run(Arguments { world, script, materials }: Arguments) -> Result<()> {
    let interruption = Interruption::watch()?;
    let (mut world, file, mut tool) = match world {
        WorldSource::File(path) => {
            materials.store_options()?.open(path).map(|(world, file)| (world, Some(file), None))?
        }
        WorldSource::Invite(invite) => {
            ToolClient::join(&invite, materials.load()?).map(|(world, tool)| (world, None, Some(tool)))?
        }
    };
    let (lines, reporter) = (read_in_background(script.as_deref())?, ProgressReporter::new(&interruption)?);
    let outcome = run_lines(&mut world, tool.as_mut(), &lines, &interruption, &reporter)
        .and_then(|()| Ok(reporter.watch("saving", |_| world.save())?));
    outcome.map_err(|error| {
        // A server may have taken some of a save that failed.
        let is_kept = file.map_or(world.save_error().is_some(), |file| file.rescue_path().is_some());
        let is_dropped = world.has_unsaved_changes() && !is_kept;
        anyhow!("{error:#}{}", if is_dropped { "; the changes since the last save are dropped" } else { "" })
    })
}

/// A thread of its own reads, because nothing can interrupt a wait for input.
fn read_in_background(script: Option<&Path>) -> Result<Lines> {
    let source: Box<dyn Read + Send> = match script.filter(|&path| path != "-") {
        Some(path) => Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?),
        None => Box::new(io::stdin()),
    };
    let (sender, lines) = sync_channel(256);
    std::thread::Builder::new()
        .spawn(move || Script::new(BufReader::new(source)).try_for_each(|line| sender.send(line)))?;
    Ok(lines)
}

fn run_lines(
    world: &mut World,
    mut tool: Option<&mut ToolClient>,
    lines: &Lines,
    interruption: &Interruption,
    reporter: &ProgressReporter,
) -> Result<()> {
    let is_for_a_person = io::stdout().is_terminal();
    let mut console = if is_for_a_person { Console::interactive() } else { Console::new() };
    if let Some(tool) = &tool {
        *console.editor_mut() = Editor::new().with_author(tool.client().id().into());
    }
    let mut answers = BufWriter::with_capacity(1 << 16, InterruptibleStdout { interruption, reporter });
    let mut number = 0_u64;
    loop {
        let line = lines.recv_timeout(POLL_INTERVAL);
        ensure!(!interruption.is_requested(), "interrupted after line {number}");
        tool.as_mut().map_or(Ok(()), |tool| tool.update(world))?;
        let line = match line {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        };
        number += 1;
        let mut run_line = |line: String| {
            let needs_invite = tool.is_none() && sharing::commands::usage(&line).is_some();
            ensure!(
                !needs_invite,
                "that command is for a shared world: give its invite in place of the file"
            );
            let shared =
                tool.as_mut().map(|tool| tool.answer(world, &console, &line, is_for_a_person, interruption));
            let (of_server, is_all) = shared.transpose()?.unwrap_or_default();
            let written = of_server.iter().try_for_each(|answer| writeln!(answers, "{answer}"));
            let outcome = written.map_err(ConsoleError::Output).and_then(|()| match is_all {
                true => Ok(Outcome::Done),
                false => reporter.watch("", |progress| {
                    world.with_progress(progress, |world| console.run(world, &line, &mut answers))
                }),
            });
            if let (Some(_), Ok(outcome)) = (&tool, &outcome) {
                SharedSky::follow_command(world, *outcome);
            }
            match outcome.and_then(|_| answers.flush().map_err(ConsoleError::Output)) {
                Err(_) if interruption.is_requested() => Err(anyhow!("interrupted")),
                // A closed pipe, as from `head`, ends the query. The script's edits still count.
                Err(ConsoleError::Output(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
                outcome => anyhow::Ok(outcome?),
            }
        };
        line.map_err(Into::into).and_then(&mut run_line).with_context(|| format!("line {number}"))?;
        if let Some(warning) = console.take_warning() {
            reporter.hide();
            output::tell(format_args!("line {number}: {warning}"));
        }
        if world.chunks().len() > MOST_LOADED_CHUNKS {
            world.unload_unwanted();
        }
    }
}

/// Standard output that fails once interrupted, which stops a long query.
struct InterruptibleStdout<'a> {
    interruption: &'a Interruption,
    reporter: &'a ProgressReporter,
}

impl Write for InterruptibleStdout<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.reporter.hide();
        if self.interruption.is_requested() {
            Err(io::Error::other("interrupted"))
        } else {
            io::stdout().write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
