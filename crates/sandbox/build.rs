//! Gives the program its icon on Windows, where that is part of the file.

fn main() {
    println!("cargo::rerun-if-changed=desktop/tetravox.ico");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        let mut resource = winresource::WindowsResource::new();
        resource
            .set_icon("desktop/tetravox.ico")
            .set("FileDescription", "Tetravox")
            .set("ProductName", "Tetravox");
        if let Err(error) = resource.compile() {
            println!("cargo::warning=the program will have no icon: {error}");
        }
    }
}
