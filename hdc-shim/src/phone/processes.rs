//! The process table: system processes, apps, and the daemons that clients start.

use std::cell::Ref;
use std::rc::Rc;

use super::{Life, Phone};
use crate::ftp::Bftpd;

/// Above the pids of apps in any run of a sane length.
const FIRST_SERVICE_PID: u32 = 3_000_000;
const SHELL_UID: u32 = 2000;
/// The interpreter's work that counts as one clock tick of `/proc`, which is 10 ms.
const WORK_PER_TICK: u64 = 100_000;
const PAGE_BYTES: u64 = 4096;

pub enum Role {
    Agent(Rc<crate::agent::Objects>),
    Ftp(Bftpd),
}

/// A daemon that listens on the device.
pub struct Service {
    pub pid: u32,
    pub command: String,
    /// As a forward names it: `tcp:8012` or `localabstract:NAME`.
    pub socket: String,
    pub role: Role,
    pub life: Life,
}

#[derive(Default)]
pub struct Services {
    running: Vec<Service>,
    /// The programs that a client's shell keeps running, by their pids.
    attached: Vec<(u32, String)>,
    started: u32,
}

/// A program that runs until this is dropped, which is when hdc's daemon would end it, or until it is killed.
pub struct Attached {
    phone: Rc<Phone>,
    pid: u32,
}

impl Attached {
    pub fn is_running(&self) -> bool {
        self.phone.services.borrow().attached.iter().any(|(pid, _)| *pid == self.pid)
    }
}

impl Drop for Attached {
    fn drop(&mut self) {
        self.phone.detach(self.pid);
    }
}

pub struct Process {
    pub pid: u32,
    pub uid: u32,
    pub command: String,
}

impl Process {
    pub fn name(&self) -> &str {
        super::files::file_name(self.command.split(' ').next().unwrap_or_default())
    }

    pub fn user(&self) -> String {
        match self.uid {
            0 => "root".to_owned(),
            SHELL_UID => "shell".to_owned(),
            uid => uid.to_string(),
        }
    }
}

/// What an app has used. These are the interpreter's own figures, not a phone's.
pub struct Usage {
    pub kilobytes: u64,
    pub ticks: u64,
}

impl Phone {
    pub fn services(&self) -> Ref<'_, [Service]> {
        Ref::map(self.services.borrow(), |services| &services.running[..])
    }

    /// Starts a daemon, unless another has its socket.
    pub fn start_service(&self, command: String, socket: String, role: Role, life: Life) {
        let mut services = self.services.borrow_mut();
        if services.running.iter().all(|service| service.socket != socket) {
            services.started += 1;
            let pid = FIRST_SERVICE_PID + services.started;
            services.running.push(Service { pid, command, socket, role, life });
        }
    }

    /// Lists a program among the processes.
    pub fn attach(self: &Rc<Self>, command: String) -> Attached {
        let mut services = self.services.borrow_mut();
        services.started += 1;
        let pid = FIRST_SERVICE_PID + services.started;
        services.attached.push((pid, command));
        Attached { phone: Rc::clone(self), pid }
    }

    fn detach(&self, pid: u32) {
        self.services.borrow_mut().attached.retain(|(attached, _)| *attached != pid);
    }

    pub fn end_services(&self, chosen: impl Fn(&Service) -> bool) {
        self.services.borrow_mut().running.retain(|service| !chosen(service));
    }

    pub fn shell_uid(&self) -> u32 {
        if self.options.locked_down { SHELL_UID } else { 0 }
    }

    pub fn processes(&self) -> Vec<Process> {
        let system = [(1, 0, "init"), (1127, self.shell_uid(), "hdcd"), (1388, 20_020_018, "com.ohos.sceneboard")];
        let mut all = Vec::from(system.map(|(pid, uid, command)| Process { pid, uid, command: command.to_owned() }));
        let apps = self.device.borrow().processes();
        all.extend(apps.into_iter().map(|app| Process { pid: app.pid, uid: app.uid, command: app.bundle }));
        all.extend(self.services().iter().map(|service| {
            let uid = match &service.role {
                Role::Agent(_) => self.shell_uid(),
                Role::Ftp(server) => server.uid,
            };
            Process { pid: service.pid, uid, command: service.command.clone() }
        }));
        let attached = self.services.borrow().attached.clone();
        all.extend(attached.into_iter().map(|(pid, command)| Process { pid, uid: self.shell_uid(), command }));
        all
    }

    pub fn process(&self, pid: u32) -> Option<Process> {
        self.processes().into_iter().find(|process| process.pid == pid)
    }

    /// Ends a process on behalf of a user, or says why not.
    pub fn kill(&self, pid: u32, uid: u32) -> Result<(), &'static str> {
        let process = self.process(pid).ok_or("No such process")?;
        if uid != 0 && uid != process.uid {
            return Err("Operation not permitted");
        }
        if pid >= FIRST_SERVICE_PID {
            self.end_services(|service| service.pid == pid);
            self.detach(pid);
            return Ok(());
        }
        self.act(|device| device.stop(&process.command)).map_err(|_| "Operation not permitted")
    }

    pub fn usage(&self, process: &Process) -> Usage {
        let device = self.device.borrow();
        Usage {
            kilobytes: device.memory_bytes(&process.command).unwrap_or(0) / 1024,
            ticks: device.work(&process.command).unwrap_or(0) / WORK_PER_TICK,
        }
    }

    /// The text of a file in `/proc`.
    pub(super) fn proc_file(&self, name: &str) -> Option<String> {
        if name == "net/unix" {
            let services = self.services();
            let sockets = services.iter().filter_map(|service| service.socket.strip_prefix("localabstract:"));
            let rows =
                sockets.map(|name| format!("0000000000000000: 00000002 00000000 00010000 0001 01 40312 @{name}\n"));
            return Some(
                "Num       RefCount Protocol Flags    Type St Inode Path\n".to_owned() + &rows.collect::<String>(),
            );
        }
        let (pid, file) = name.split_once('/')?;
        let process = self.process(pid.parse().ok()?)?;
        let Usage { kilobytes, ticks } = self.usage(&process);
        let (name, bytes) = (process.name().chars().take(15).collect::<String>(), kilobytes * 1024);
        match file {
            "cmdline" => Some(process.command.replace(' ', "\0") + "\0"),
            "stat" => Some(format!(
                "{pid} ({name}) S 1 {pid} 0 0 -1 4194624 0 0 0 0 {ticks} 0 0 0 20 0 1 0 0 {bytes} {}{}\n",
                bytes / PAGE_BYTES,
                " 0".repeat(28)
            )),
            "status" => Some(format!(
                "Name:\t{name}\nState:\tS (sleeping)\nPid:\t{pid}\nPPid:\t1\nUid:\t{0}\t{0}\t{0}\t{0}\n\
                 VmRSS:\t{kilobytes:>8} kB\nThreads:\t1\n",
                process.uid
            )),
            _ => None,
        }
    }
}
