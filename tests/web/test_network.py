import ifaddr

from vision.web.network import lan_addresses


def test_the_wifi_address_comes_before_containers_and_tunnels(monkeypatch):
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "virbr0": "192.168.122.1",
        "eth0": "169.254.3.4",
        "wlan0": "10.0.0.7",
        "wlan1": ("fe80::1", 0, 0),
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert lan_addresses() == ["10.0.0.7", "192.168.122.1", "172.17.0.1"]
