//! The example contest of `judge serve --demo`.

use std::path::PathBuf;

use super::accounts::{self, Issued, Reset};
use crate::authoring::scaffold;
use crate::base::fault::Result;
use crate::base::files;
use crate::base::locks::TempFolder;
use crate::course::ledger::Ledger;
use crate::course::settings::SettingsChange;

const STUDENTS: usize = 3;

pub struct Demo {
    /// The workspace, which is removed when this is dropped.
    pub folder: TempFolder,
    pub marks: PathBuf,
    pub accounts: Vec<Issued>,
}

impl Drop for Demo {
    /// The room's threads still run, and a file that they added during the removal would keep the folder.
    fn drop(&mut self) {
        let aside = self.folder.path().with_added_extension("ended");
        let _ = std::fs::rename(self.folder.path(), &aside).and_then(|()| std::fs::remove_dir_all(aside));
    }
}

/// The bundled contest, which has just started and shows its marks.
pub fn make() -> Result<Demo> {
    let folder = TempFolder::new(&std::env::temp_dir(), "judge-demo-")?;
    scaffold::write_bundle(folder.path())?;
    let (settings, list, marks) =
        (folder.path().join("judge.toml"), folder.path().join("class.csv"), folder.path().join("marks"));
    let start = jiff::Timestamp::now().strftime("%FT%TZ");
    // The bundled file ends in its `[contest]`.
    let rules = format!(
        "start = {start}\nduration = \"3h\"\nfeedback = \"practice\"\nscoreboard = \"live\"\ncount = \"best\"\n"
    );
    files::write(&settings, [files::read(&settings)?, rules.into_bytes()].concat())?;
    let students: String = (1..=STUDENTS).map(|number| format!("student-{number:02}\n")).collect();
    files::write(&list, format!("id\n{students}"))?;
    let change = SettingsChange::new(None, None, Some(&list), false)?;
    let (accounts, _) = accounts::issue(&mut Ledger::open(&marks)?, change, &Reset::All, |_| Ok(()))?;
    Ok(Demo { folder, marks, accounts })
}
