package network_test

import (
	"testing"

	"github.com/scrim/scrim/redactor/internal/detect/detecttest"
)

func TestIPAddresses(t *testing.T) {
	detecttest.Check(t, "IP_ADDRESS",
		"«203.0.113.7»", "from «198.51.100.23»:51234.", "«8.8.8.8», «1.1.1.1»",
		"«203.0.113.7» «203.0.113.8»-«203.0.113.9»/32 200 512",
		"client.address⇒«203.0.113.7»", "x-forwarded-for⇒«203.0.113.7», 10.0.0.1",
		"http://«203.0.113.7»/a and gateway/«203.0.113.7»:80",
		"IP «203.0.113.7».51234 > 10.0.0.1.443", "«203.000.113.007»",
		"updated the record of «203.0.113.7»", "updated «24.5.200.71»", "来自«203.0.113.7»的请求",
		"GET /geo/«24.5.200.71»/json /ip/«8.8.8.8»/json http://«1.2.3.4»/a", "ask Google «8.8.4.4»", "Blocked «1.2.3.4»", "by User «1.2.3.4»",
		"login from «2001:db8::7a3c:91ff:4e02» was refused",
		"[«2001:db8::1»]:443 ip:«2001:DB8:0:0:8:800:200C:417A»: reset",
		"«2001:db8:85a3::»/48 «::ffff:203.0.113.7» «2001:db8::192.0.2.33»",
		"«d3a1:77c:9b1e:4f02:a:61c0:e5:1b9f»", "«2001:db8:0:0:8:800:200c:417a»:8080",
	)
}

func TestNotIPAddresses(t *testing.T) {
	detecttest.Check(t, "IP_ADDRESS",
		"10.1.2.3 172.16.0.9 192.168.1.1 127.0.0.1 169.254.1.1 100.64.3.4",             // not public
		"::1 fe80::1ff:fe23:4567:890a fd12:3456:789a:1::1 ff02::1",                     // not public
		"0.0.0.0 255.255.255.0 224.0.0.251",                                            // no one's
		"server.address⇒203.0.113.7", "k8s.pod.ip⇒2001:db8::1", "upstream=203.0.113.7", // infrastructure
		"app.version⇒2.14.3.0", "upgraded the driver to version 2.14.3.0", // versions
		"Chrome/120.0.0.0 Safari/537.36 YaBrowser/23.11.1.105", // browsers
		"Mozilla/5.0 (Android 4.0.3.1; rv:1.9.2.13)",           // a user agent
		"lib==4.9.0.80 [netty-4.1.2.3.jar:4.1.2.3] v1.2.3.4",   // packages
		"nvidia-cublas-cu12-12.1.3.1 and System.Text.Json 8.0.0.4",
		`/opt/app/2.4.1.7/bin C:\Chrome\120.0.6.1\app.dll`, "fixed in 2.4.1.7", "2.4.1.7 or later", "we use Widget 2.4.1.7",
		"1.3.6.1.4.1.311.21 and 2.5.29.15",                  // object identifiers
		"see section 4.2.1.3", "Git 1.7.12.4 Release Notes", // a section, a release
		"203.0.113.256 1.02.3.4",                      // not octets
		"store::cache::Entry::decode a::b dead::beef", // code
		"10:22:33 2024:01:15:10:22:33",                // times
		"20:01:0d:b8:85:a3:00:42",                     // bytes
	)
}

func TestMACAddresses(t *testing.T) {
	detecttest.Check(t, "MAC_ADDRESS",
		"«00:1A:2B:3C:4D:5E», «00-1a-2b-3c-4d-5e», «001a.2b3c.4d5e», «0011.2233.44ff»",
		"mac:«40:16:72:33:44:55».", "MAC address is «001A2B3C4D5E»", "bssid⇒«401672334455»",
	)
}

func TestNotMACAddresses(t *testing.T) {
	detecttest.Check(t, "MAC_ADDRESS",
		"00:00:00:00:00:00 ff:ff:ff:ff:ff:ff",             // no device's
		"43:51:43:a1:b5:fc:8b:b7:0a:3a:a9:b1:0f:66:73:a8", // a fingerprint
		"43-51-43-a1-b5-fc-8b-b7",                         // a longer run of bytes
		"backup-24-01-15-10-22-33",                        // a date and time
		"container 001a2b3c4d5e",                          // no cue
		"host.mac⇒00-1A-2B-3C-4D-5E",                      // infrastructure
	)
}
