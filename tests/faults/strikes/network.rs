//! Faults between the clients and a node.

use tokio::time::sleep;

use crate::schedule::Blow;
use crate::support::proxy::Proxy;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NetworkFault {
    DropReplies,
    DelayReplies,
    CutClients,
}

pub const NETWORK_FAULTS: &[NetworkFault] =
    &[NetworkFault::DropReplies, NetworkFault::DelayReplies, NetworkFault::CutClients];

pub async fn strike_network(
    Blow { fault, victim, duration }: Blow<NetworkFault>,
    proxies: &[Proxy],
) {
    let proxy = &proxies[victim];
    match fault {
        NetworkFault::DropReplies => proxy.drop_replies(),
        NetworkFault::DelayReplies => proxy.delay_replies(duration / 5),
        NetworkFault::CutClients => proxy.cut(),
    }
    sleep(duration / 2).await;
    proxy.restore();
}
