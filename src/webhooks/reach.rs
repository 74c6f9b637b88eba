//! Which IP addresses a webhook may reach: public ones, and those that are listed. This is pure.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use ipnet::{Ipv4Net, Ipv6Net};

use crate::settings::Networks;

const fn v4([a, b, c, d]: [u8; 4], prefix: u8) -> Ipv4Net {
    Ipv4Net::new_assert(Ipv4Addr::new(a, b, c, d), prefix)
}

const fn v6([a, b]: [u16; 2], prefix: u8) -> Ipv6Net {
    Ipv6Net::new_assert(Ipv6Addr::new(a, b, 0, 0, 0, 0, 0, 0), prefix)
}

const SPECIAL_V4: [Ipv4Net; 15] = [
    v4([0, 0, 0, 0], 8),        // This host
    v4([10, 0, 0, 0], 8),       // Private
    v4([100, 64, 0, 0], 10),    // Carriers' NAT
    v4([127, 0, 0, 0], 8),      // Loopback
    v4([168, 63, 129, 16], 32), // Azure's services for its own machines
    v4([169, 254, 0, 0], 16),   // Link-local, with clouds' metadata
    v4([172, 16, 0, 0], 12),    // Private
    v4([192, 0, 0, 0], 24),     // Protocols' own
    v4([192, 0, 2, 0], 24),     // Documentation
    v4([192, 88, 99, 0], 24),   // 6to4 relays
    v4([192, 168, 0, 0], 16),   // Private
    v4([198, 18, 0, 0], 15),    // Benchmarks
    v4([198, 51, 100, 0], 24),  // Documentation
    v4([203, 0, 113, 0], 24),   // Documentation
    v4([224, 0, 0, 0], 3),      // Multicast, reserved and broadcast
];

/// Loopback, private, link-local and multicast addresses are all outside this.
const GLOBAL_V6: Ipv6Net = v6([0x2000, 0], 3);
const SPECIAL_V6: [Ipv6Net; 4] = [
    v6([0x2001, 0], 23),     // Protocols' own, with Teredo
    v6([0x2001, 0xdb8], 32), // Documentation
    v6([0x2002, 0], 16),     // 6to4
    v6([0x3fff, 0], 20),     // Documentation
];
/// How a network with only IPv6 reaches IPv4.
const NAT64: Ipv6Net = v6([0x64, 0xff9b], 96);

pub(super) fn is_allowed(address: IpAddr, listed: Option<&Networks>) -> bool {
    // `::ffff:a.b.c.d` is `a.b.c.d`.
    let address = address.to_canonical();
    let is_public = match address {
        IpAddr::V4(address) => is_public_v4(address),
        IpAddr::V6(address) => is_public_v6(address),
    };
    is_public || listed.is_some_and(|listed| listed.contains(address))
}

fn is_public_v4(address: Ipv4Addr) -> bool {
    !SPECIAL_V4.iter().any(|range| range.contains(&address))
}

fn is_public_v6(address: Ipv6Addr) -> bool {
    let ends_in_public_v4 = is_public_v4(Ipv4Addr::from_bits(address.to_bits() as u32));
    if NAT64.contains(&address) {
        return ends_in_public_v4;
    }
    let is_isatap = matches!(address.segments(), [.., 0 | 0x200, 0x5efe, _, _]);
    GLOBAL_V6.contains(&address)
        && !SPECIAL_V6.iter().any(|range| range.contains(&address))
        && (ends_in_public_v4 || !is_isatap)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::Settings;

    fn allowed<'a>(addresses: &'a str, listed: &str) -> Vec<&'a str> {
        let setting = ("webhook_networks".to_owned(), listed.to_owned());
        let listed = Settings::load(None, [setting]).unwrap().webhook_networks;
        let may = |address: &&str| is_allowed(address.parse().unwrap(), listed.as_ref());
        addresses.split_whitespace().filter(may).collect()
    }

    #[test]
    fn only_public_addresses_are_allowed_however_they_are_written() {
        let special = "0.0.0.0 0.255.255.255 10.0.0.0 10.255.255.255 100.64.0.0 100.127.255.255
            127.0.0.1 127.255.255.255 168.63.129.16 169.254.0.0 169.254.255.255 172.16.0.0
            172.31.255.255 192.0.0.8 192.0.2.1 192.88.99.1 192.168.0.0 192.168.255.255 198.18.0.0
            198.19.255.255 198.51.100.1 203.0.113.1 224.0.0.0 240.0.0.1 255.255.255.255
            :: ::1 ::10.0.0.1 ::11.0.0.1 ::ffff:127.0.0.1 ::ffff:169.254.0.1 ::ffff:0:10.0.0.1
            64:ff9b::10.0.0.1 64:ff9b:1::11.0.0.1 100::1 2001::1 2001:1ff::1 2001:db8::1
            2002:7f00:1:: 2a00::5efe:10.0.0.1 2a00::200:5efe:127.0.0.1 3fff::1 5f00::1 fc00::1
            fdff::1 fe80::1 fec0::1 ff02::1";
        assert_eq!(allowed(special, ""), [""; 0]);

        let public = "1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255
            128.0.0.0 169.253.255.255 172.15.255.255 172.32.0.0 192.167.255.255 192.169.0.0
            198.17.255.255 198.20.0.0 223.255.255.255 ::ffff:11.0.0.1 64:ff9b::11.0.0.1
            2001:200::1 2003::1 2a00::1 2a00::10.0.0.1";
        assert_eq!(allowed(public, ""), Vec::from_iter(public.split_whitespace()));
    }

    #[test]
    fn a_listed_range_lets_in_nothing_else() {
        let asked = "10.1.2.3 ::ffff:10.1.2.3 10.2.0.0 127.0.0.1 ::1 fd00::7 fd01::7 11.0.0.1";
        let let_in = ["10.1.2.3", "::ffff:10.1.2.3", "fd00::7", "11.0.0.1"];
        assert_eq!(allowed(asked, "10.1.0.0/16, fd00::/16"), let_in);
        assert_eq!(allowed("::ffff:127.0.0.1 ::1", "::/0"), ["::1"]);
    }
}
