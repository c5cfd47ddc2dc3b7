use crate::program::Folder;

#[test]
fn every_shell_gets_the_subcommands_and_their_options() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = Folder::new().run(&format!("completions {shell}")).text();
        assert!(script.contains("import") && script.contains("view-distance"), "{shell}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_subcommands_options_and_presets() {
    let script = Folder::new().run("completions bash").text();
    for (before, typed, expected) in
        [("", "ren", "render"), ("new", "--p", "--preset"), ("new --preset", "g", "gallery")]
    {
        let asking = format!(
            "COMP_WORDS=(tetravox {before} {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _tetravox tetravox {typed} ${{COMP_WORDS[-2]}}; echo ${{COMPREPLY[@]}}"
        );
        let output = std::process::Command::new("bash").args(["-c", &format!("{script}\n{asking}")]).output();
        assert_eq!(String::from_utf8(output.unwrap().stdout).unwrap().trim(), expected);
    }
}
