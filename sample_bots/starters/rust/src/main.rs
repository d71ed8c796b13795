//! The gRPC plumbing. You need not read or change it: your bot is in strategy.rs.

mod king;
mod strategy;

use std::backtrace::Backtrace;
use std::env;
use std::error::Error;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::process::ExitCode;
use std::sync::Mutex;

use tonic::transport::Server;
use tonic::transport::server::TcpIncoming;
use tonic::{Request, Response, Status};

use king::Turn;
use king::proto::bot_service_server::{BotService, BotServiceServer};
use king::proto::*;
use strategy::Strategy;

#[derive(Default)]
struct Bot {
    strategy: Mutex<Strategy>,
    rules: Mutex<Ruleset>,
}

impl Bot {
    /// A panic costs one move and not the process.
    fn decide<T>(
        &self,
        view: Option<View>,
        ask: impl FnOnce(&mut Strategy, &mut Turn) -> T,
    ) -> Result<T, Status> {
        let view = view.unwrap_or_default();
        let rules = &self.rules.lock().unwrap();
        let mut strategy = self.strategy.lock().unwrap();
        let answer = || ask(&mut strategy, &mut Turn::new(view, rules));
        panic::catch_unwind(AssertUnwindSafe(answer)).map_err(|cause| {
            let formatted = cause.downcast_ref::<String>().map(String::as_str);
            let message = formatted.or(cause.downcast_ref::<&str>().copied());
            Status::internal(format!("panic: {}", message.unwrap_or("see the log")))
        })
    }
}

type Answer<T> = Result<Response<T>, Status>;

#[tonic::async_trait]
impl BotService for Bot {
    async fn handshake(&self, request: Request<HandshakeRequest>) -> Answer<HandshakeResponse> {
        *self.rules.lock().unwrap() = request.into_inner().ruleset.unwrap_or_default();
        Ok(Response::new(HandshakeResponse {
            protocol_version: 1,
            name: "rust-starter".into(),
            token: env::var("ARENA_TOKEN").unwrap_or_default(),
        }))
    }

    async fn choose_contract(
        &self,
        request: Request<ChooseContractRequest>,
    ) -> Answer<ChooseContractResponse> {
        let ChooseContractRequest { view, legal } = request.into_inner();
        let choice = Some(self.decide(view, |bot, turn| bot.choose_contract(turn, &legal))?);
        Ok(Response::new(ChooseContractResponse { choice }))
    }

    async fn play_card(&self, request: Request<PlayCardRequest>) -> Answer<PlayCardResponse> {
        let PlayCardRequest { view, legal } = request.into_inner();
        let card = self.decide(view, |bot, turn| bot.play_card(turn, &legal))?;
        Ok(Response::new(PlayCardResponse { card }))
    }
}

/// Prints a panic with the frames of your own code, and none of the plumbing's.
fn report_panic(info: &PanicHookInfo) {
    eprintln!("{info}");
    let trace = Backtrace::force_capture().to_string();
    // A frame is a numbered line with its function, and often a line with its place.
    let frames = trace.replace("\n             at ", " at ");
    frames
        .lines()
        .skip_while(|frame| !frame.contains("rust_begin_unwind"))
        .take_while(|frame| !frame.contains("main.rs"))
        .filter(|frame| !frame.contains(" at /rustc/"))
        .for_each(|frame| eprintln!("{frame}"));
}

async fn serve(address: &str) -> Result<(), Box<dyn Error>> {
    let service = BotServiceServer::new(Bot::default());
    let server = Server::builder();
    #[cfg(unix)]
    if let Some(path) = address.strip_prefix("unix:") {
        let listener = tokio::net::UnixListener::bind(path)?;
        let incoming = tokio_stream::wrappers::UnixListenerStream::new(listener);
        return Ok(server.serve_with_incoming(service, incoming).await?);
    }
    let incoming = TcpIncoming::bind(address.parse()?)?.with_nodelay(Some(true));
    if env::var_os("ARENA_TOKEN").is_none() {
        eprintln!("Listening on {address}");
    }
    Ok(server.serve_with_incoming(service, incoming).await?)
}

fn main() -> ExitCode {
    panic::set_hook(Box::new(report_panic));
    let address = env::var("ARENA_ADDRESS").unwrap_or_else(|_| "127.0.0.1:50051".into());
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .expect("a runtime starts");
    if let Err(error) = runtime.block_on(serve(&address)) {
        eprintln!("Cannot listen on {address}: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
