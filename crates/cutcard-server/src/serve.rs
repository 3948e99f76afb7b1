//! Putting the routes on a socket, and stopping cleanly.

use std::io;
use std::time::Duration;

use axum::Router;
use axum::extract::{MatchedPath, Request};
use axum::middleware::{self, Next};
use axum::response::Response;
use cutcard_house::House;
use futures_util::future::BoxFuture;
use tokio::net::TcpListener;

use crate::app::App;
use crate::guard::{self, Client};
use crate::options::Options;
use crate::{api, assets, listen, meter, problem, relay};

/// How long requests in progress get to finish once the server is asked to stop. Windows ends a
/// process five seconds after its console closes, and the house must be closed by then.
const GRACE: Duration = Duration::from_secs(if cfg!(windows) { 2 } else { 5 });

/// Serves `house` until `stop` ends. The caller then closes the house.
pub fn serve(
    house: House,
    listener: TcpListener,
    options: Options,
    stop: BoxFuture<'static, ()>,
) -> BoxFuture<'static, io::Result<()>> {
    // Unboxed, every connection's code would be compiled in the caller's crate, by its profile.
    Box::pin(async { run(App::new(house, options, listener.local_addr()?), listener, stop).await })
}

async fn run(app: App, listener: TcpListener, stop: BoxFuture<'_, ()>) -> io::Result<()> {
    let upkeep = meter::start();
    tokio::select! {
        failed = listen::accept(listener, &app, router(app.clone())) => return failed,
        () = upkeep => {}
        () = stop => {}
    }
    tracing::info!("stopping");
    app.stopping.send_replace(true);
    // Whoever is still being served after this is cut off, and can safely ask again.
    let _ = tokio::time::timeout(GRACE, app.capacity.drained()).await;
    Ok(())
}

fn router(app: App) -> Router {
    let known_sites_only = async |app: App, request: Request, next: Next| {
        guard::known_sites_only(&app.options, request, next).await
    };
    let within_capacity = async |app: App, client: Client, request: Request, next: Next| {
        app.capacity.serve(client, request, next).await
    };
    let mut routes =
        api::router().route_layer(middleware::from_fn_with_state(app.clone(), in_lanes));
    if app.house.node().is_some() {
        routes =
            routes.route_layer(middleware::from_fn_with_state(app.clone(), relay::to_its_node));
    }
    routes
        .fallback(assets::serve)
        .method_not_allowed_fallback(problem::wrong_method)
        .layer(middleware::from_fn_with_state(app.clone(), within_capacity))
        .layer(middleware::from_fn_with_state(app.clone(), known_sites_only))
        .layer(middleware::from_fn(meter::measure))
        .with_state(app)
}

/// The lab refuses what is over a client's share, as its jobs are too long to wait for.
async fn in_lanes(
    app: App,
    client: Client,
    route: MatchedPath,
    request: Request,
    next: Next,
) -> Response {
    if route.as_str().starts_with("/api/v1/lab/") {
        return next.run(request).await;
    }
    app.capacity.lanes.pass(client, route.as_str(), async { next.run(request).await }).await
}
