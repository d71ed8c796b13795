//! Generates the messages and the service from proto/bot.proto, with no need for protoc.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Bots share a build folder (see .cargo/config.toml), where Cargo tells their sources apart
    // only by date. Naming a file that never exists makes it compile this bot every time.
    println!("cargo::rerun-if-changed=always-rebuild");
    let descriptors = protox::compile(["bot.proto"], ["proto"])?;
    tonic_prost_build::configure()
        .build_client(false)
        .compile_fds(descriptors)?;
    Ok(())
}
