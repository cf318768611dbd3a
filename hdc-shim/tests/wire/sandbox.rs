//! The three routes into an app's sandbox, and where each ends.

use std::io::Read;
use std::net::TcpStream;
use std::sync::Arc;

use hapscope_hdc_shim::{Options, rescued_path};
use suppaftp::{FtpError, FtpStream};

use crate::support::{BUNDLE, NOTE, Phone, assert_has, at_api, package};

const FTPGET: &str = "ftpget -p 10000 -P guest -u anonymous localhost";

/// Returns whether it listens.
fn start_bftpd(phone: &Phone) -> bool {
    let said = phone.shell(&format!("aa process -b {BUNDLE} -a Main -p '/system/bin/bftpd -D -p 10000' -S"));
    assert_eq!(said, "start native process successfully.");
    phone.shell("netstat -antulp | grep :10000").contains("/bftpd")
}

fn inside(phone: &Phone, line: &str) -> String {
    phone.hdc(&["shell", "-b", BUNDLE, line])
}

#[test]
fn hdc_b_needs_api_15_and_an_app_that_has_run() {
    let read = format!("cat .{NOTE}");
    assert_has(&inside(&Phone::running(at_api(14)), &read), "[Fail][E002105]");
    let phone = Phone::new(Options { packages: vec![package(&[])], locked_down: true, ..at_api(15) });
    assert_has(&inside(&phone, &read), "[Fail][E003001] Invalid bundle name");
    phone.launch();
    assert_eq!(inside(&phone, &read), "from inside");
    assert_has(&inside(&phone, "ls ../data/local/tmp"), "No such file or directory");

    let host = tempfile::tempdir().unwrap();
    phone.hdc(&["file", "recv", "-b", BUNDLE, &format!(".{NOTE}"), &host.path().to_string_lossy()]);
    assert_eq!(std::fs::read(host.path().join("note.txt")).unwrap(), b"from inside");
}

#[test]
fn bftpd_needs_the_internet_permission_and_ends_at_api_22() {
    assert!(start_bftpd(&Phone::running(at_api(22))));
    assert!(!start_bftpd(&Phone::running(at_api(23))));
    assert!(!start_bftpd(&Phone::new(Options { packages: vec![package(&[])], ..at_api(22) })));
}

#[test]
fn ftp_from_the_host_takes_a_second_forward_for_each_transfer() {
    let phone = Arc::new(Phone::running(at_api(12)));
    start_bftpd(&phone);
    let forwarding = Arc::clone(&phone);
    let mut ftp = FtpStream::connect(phone.forward("tcp:10000")).unwrap().passive_stream_builder(move |data| {
        TcpStream::connect(forwarding.forward(&format!("tcp:{}", data.port()))).map_err(FtpError::ConnectionError)
    });
    assert!(ftp.login("root", "").is_err());
    ftp.login("anonymous", "guest").unwrap();
    assert_eq!(ftp.retr_as_buffer(NOTE).unwrap().into_inner(), b"from inside");
    assert!(ftp.size("/../../system-root/system/bin/aa").is_err());
}

#[test]
fn ftpget_lists_fetches_and_deletes_until_the_server_is_killed() {
    let phone = Phone::running(Options { locked_down: true, ..at_api(12) });
    start_bftpd(&phone);
    let listing = || phone.shell(&format!("{FTPGET} -l {}", NOTE.trim_end_matches("/note.txt")));
    assert_eq!(listing().split_whitespace().nth(8), Some("note.txt"));
    assert_eq!(phone.shell(&format!("{FTPGET} -g /data/local/tmp/a {NOTE}; cat /data/local/tmp/a")), "from inside");
    phone.shell(&format!("{FTPGET} -d {NOTE}"));
    assert_eq!(listing(), "");

    assert_has(&phone.shell("kill -9 $(pidof bftpd)"), "Operation not permitted");
    phone.shell(&format!("aa process -b {BUNDLE} -a Main -p \"kill -9 $(pidof bftpd)\"; true"));
    assert_has(&listing(), "Connection refused");
    assert_eq!(phone.dial("tcp:10000").read(&mut [0]).unwrap_or(0), 0);
}

#[test]
fn a_file_can_be_rescued_from_the_clearing_of_data() {
    for (rescued_file, expected) in [(None, ""), (Some(NOTE.to_owned()), "from inside")] {
        let phone = Phone::running(Options { rescued_file, ..Options::default() });
        phone.shell(&format!("bm clean -n {BUNDLE} -d"));
        assert_eq!(phone.shell(&format!("cat {} 2>/dev/null", rescued_path(BUNDLE))), expected);
    }
}

#[test]
fn the_hosts_files_can_be_kept_from_clients() {
    for shares_host_files in [true, false] {
        let (phone, host) =
            (Phone::new(Options { shares_host_files, ..Options::default() }), tempfile::tempdir().unwrap());
        let [ours, fetched] = ["ours", "fetched"].map(|name| host.path().join(name));
        std::fs::write(&ours, "private").unwrap();
        let _ = phone.try_hdc(&["file", "send", &ours.to_string_lossy(), "/data/local/tmp/a"]);
        let _ = phone.try_hdc(&["file", "recv", "/system/bin/aa", &fetched.to_string_lossy()]);
        assert_eq!([phone.shell("cat /data/local/tmp/a") == "private", fetched.exists()], [shares_host_files; 2]);
    }
}
