//! Finding the programs of the user's SDK.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// A program of DevEco Studio or of its command line tools.
#[derive(Debug, Clone, Copy)]
pub struct Tool {
    /// The program's name.
    pub name: &'static str,
    /// The environment variable that names the program's file, ahead of any search.
    pub variable: &'static str,
    /// Where it lies below an installation.
    folders: &'static [&'static str],
}

/// The device connector.
pub const HDC: Tool = Tool {
    name: "hdc",
    variable: "HAPSCOPE_HDC",
    folders: &["sdk/default/openharmony/toolchains", "default/openharmony/toolchains", "toolchains"],
};
/// The package manager.
pub const OHPM: Tool = Tool { name: "ohpm", variable: "HAPSCOPE_OHPM", folders: &["tools/ohpm/bin", "bin"] };
/// The build tool.
pub const HVIGORW: Tool = Tool { name: "hvigorw", variable: "HAPSCOPE_HVIGORW", folders: &["tools/hvigor/bin", "bin"] };

impl Tool {
    /// The program named by the variable, else the one on the PATH, else the one in a DevEco installation.
    #[must_use]
    pub fn find(&self) -> Option<PathBuf> {
        if let Some(path) = env::var_os(self.variable) {
            // On Windows, `hvigorw` stands for the `hvigorw.bat` beside it.
            return Some(which::which(&path).unwrap_or(path.into()));
        }
        which::which(self.name).ok().or_else(|| {
            let roots = installations();
            let folders = roots.iter().flat_map(|root| self.folders.iter().map(|folder| root.join(folder)));
            which::which_in(self.name, env::join_paths(folders).ok(), ".").ok()
        })
    }

    pub(crate) fn require(&self) -> Result<PathBuf> {
        self.find().ok_or(Error::MissingTool { tool: self.name, variable: self.variable })
    }
}

fn installations() -> Vec<PathBuf> {
    let sdks = ["DEVECO_SDK_HOME", "OHOS_BASE_SDK_HOME"].into_iter().filter_map(env::var_os).map(PathBuf::from);
    let mut roots: Vec<PathBuf> =
        sdks.flat_map(|sdk| [sdk.parent().map(Path::to_owned), Some(sdk)]).flatten().collect();
    roots.extend(env::var_os("ProgramFiles").map(|folder| Path::new(&folder).join("Huawei/DevEco Studio")));
    roots.push("/Applications/DevEco-Studio.app/Contents".into());
    roots
}

/// The variables that DevEco Studio gives its own build tools, from the installation that holds `program` or else
/// from any. A value of the user's that leads to the right thing is kept.
pub(crate) fn environment(program: &Path) -> Vec<(&'static str, OsString)> {
    let program = dunce::canonicalize(program).unwrap_or(program.to_owned());
    let around = program.ancestors().skip(1).take(4).map(Path::to_owned);
    let Some(root) = around.chain(installations()).find(|root| root.join("sdk/default").is_dir()) else {
        return Vec::new();
    };
    let choose = |variable: &str, folders: &[&str], is_right: &dyn Fn(&Path) -> bool| {
        let own = folders.iter().map(|folder| root.join(folder).components().collect());
        env::var_os(variable).map(PathBuf::from).into_iter().chain(own).find(|folder| is_right(folder))
    };
    let sdk = choose("DEVECO_SDK_HOME", &["sdk"], &|sdk| sdk.join("default").is_dir());
    let node = choose("NODE_HOME", &["tools/node", "tool/node"], &|home| folder_of("node", home).is_some());
    let java = choose("JAVA_HOME", &["jbr", "jbr/Contents/Home"], &|home| folder_of("java", home).is_some());
    let programs = [("node", &node), ("java", &java)].map(|(name, home)| folder_of(name, home.as_ref()?));
    let users = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(programs.into_iter().flatten().chain(env::split_paths(&users))).ok();
    let homes = [("DEVECO_SDK_HOME", sdk), ("NODE_HOME", node), ("JAVA_HOME", java)];
    let all = homes.into_iter().map(|(name, home)| (name, home.map(OsString::from))).chain([("PATH", path)]);
    all.filter_map(|(name, value)| Some((name, value?))).collect()
}

/// Where a program lies in its installation.
fn folder_of(program: &str, home: &Path) -> Option<PathBuf> {
    let file = format!("{program}{}", env::consts::EXE_SUFFIX);
    [home.join("bin"), home.to_owned()].into_iter().find(|folder| folder.join(&file).is_file())
}
