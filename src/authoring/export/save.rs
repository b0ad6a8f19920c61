//! Puts packages into a folder or a zip, and replaces only an earlier export that is as it was left.

use std::collections::BTreeMap;
use std::io::{BufReader, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use zip::write::SimpleFileOptions;

use crate::base::blob::{Blob, Digest, hash};
use crate::base::fault::{Fault, Result, fault};
use crate::base::files;
use crate::base::locks::{TempFolder, lock_folder};
use crate::base::paths::has_extension;
use crate::problem::{Destination, Package};

/// Returns where each package went.
pub fn save(packages: &[Package], out: &Path, to: Destination) -> Result<Vec<PathBuf>> {
    let mut names: Vec<_> = packages.iter().map(|package| package.name.to_lowercase()).collect();
    names.sort();
    if let Some(twice) = names.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(fault!("export-same-name", name = twice[0]));
    }
    if has_extension(out, &["zip"]) {
        // The other judges take the zip of a lone problem only with its files at the top.
        let at_root = !matches!(to, Destination::Themis | Destination::Cms);
        save_zip(packages, out, at_root && packages.len() == 1)?;
        return Ok(vec![out.into(); packages.len()]);
    }
    let staging = TempFolder::new(out, ".exporting-")?;
    let _turn = lock_folder(out)?;
    packages.iter().try_for_each(|package| check_folder(out, &package.name))?;
    packages.iter().map(|package| save_folder(package, out, &staging.path().join(&package.name))).collect()
}

/// The record of what was written lies beside the package, since some formats allow no further file inside.
fn record_of(out: &Path, name: &str) -> PathBuf {
    out.join(format!(".{name}.exported"))
}

fn check_folder(out: &Path, name: &str) -> Result<()> {
    let folder = out.join(name);
    if folder.symlink_metadata().is_err() {
        return Ok(());
    }
    // The record lists two versions while one replaces the other.
    let record = std::fs::read_to_string(record_of(out, name)).unwrap_or_default();
    let versions: Vec<BTreeMap<String, String>> = record.lines().flat_map(serde_json::from_str).collect();
    for entry in walkdir::WalkDir::new(&folder).follow_root_links(false) {
        let entry = entry?;
        let path = entry.path().strip_prefix(&folder).unwrap_or(entry.path()).to_string_lossy();
        let digest = if entry.file_type().is_file() {
            Some(hash(&files::open(entry.path())?)?.to_string())
        } else {
            None
        };
        let is_ours =
            digest.is_some() && versions.iter().any(|version| version.get(&*path) == digest.as_ref());
        if !entry.file_type().is_dir() && !is_ours {
            return Err(fault!("export-not-ours", path = entry.path()));
        }
    }
    Ok(())
}

fn save_folder(package: &Package, out: &Path, staging: &Path) -> Result<PathBuf> {
    let (new, folder) = (staging.join("new"), out.join(&package.name));
    package.files.par_iter().try_for_each(|(name, contents)| -> Result<()> {
        let path = new.join(name);
        files::create_dir_all(path.parent().unwrap_or(&new))?;
        let file = files::create(&path)?;
        contents.copy_to(&file).map_err(|cause| files::unwritable(&path, cause))?;
        if package.compiled_checker == Some(name) {
            file.set_permissions(PermissionsExt::from_mode(0o755))?;
        }
        Ok(())
    })?;
    let digests: BTreeMap<_, _> =
        package.files.iter().map(|(name, file)| (name, file.digest().to_string())).collect();
    let (record, line) = (record_of(out, &package.name), format!("{}\n", serde_json::json!(digests)));
    files::append(&record)?.write_all(line.as_bytes())?;
    if folder.exists() {
        files::rename(&folder, staging.join("old"))?;
    }
    files::rename(&new, &folder)?;
    files::write(&record, line)?;
    Ok(folder)
}

/// A zip's comment is this hash of its names and checksums for as long as it is as we wrote it.
fn seal_of(entries: &[(Vec<u8>, u32)]) -> String {
    format!("judge export {}", Digest::of(&entries))
}

fn is_our_zip(path: &Path) -> Option<bool> {
    let mut zip = zip::ZipArchive::new(BufReader::new(files::open(path).ok()?)).ok()?;
    let indices = 0..zip.len();
    let entry = |index| zip.by_index_raw(index).ok().map(|file| (file.name_raw().to_vec(), file.crc32()));
    let entries: Vec<_> = indices.map(entry).collect::<Option<_>>()?;
    Some(zip.comment() == seal_of(&entries).as_bytes())
}

fn save_zip(packages: &[Package], path: &Path, at_root: bool) -> Result<()> {
    if path.symlink_metadata().is_ok() && is_our_zip(path) != Some(true) {
        return Err(fault!("export-not-ours", path));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    files::create_dir_all(folder)?;
    let staging = TempFolder::new(folder, ".exporting-")?;
    let new = staging.path().join("new.zip");
    let failed = |error: zip::result::ZipError| Fault::from(files::unwritable(path, error.into()));
    let (mut zip, mut entries) = (zip::ZipWriter::new(BufWriter::new(files::create(&new)?)), Vec::new());
    for package in packages {
        for (name, contents) in &package.files {
            let mode = if package.compiled_checker == Some(name) { 0o755 } else { 0o644 };
            let name = if at_root { name.clone() } else { format!("{}/{name}", package.name) };
            let options = SimpleFileOptions::default().unix_permissions(mode).compression_level(Some(3));
            zip.start_file(&name, options.large_file(contents.size() >= 1 << 32)).map_err(failed)?;
            let (bytes, mut checksum) = (Blob::bytes(contents)?, flate2::Crc::new());
            checksum.update(&bytes);
            zip.write_all(&bytes).map_err(|cause| files::unwritable(path, cause))?;
            entries.push((name.into_bytes(), checksum.sum()));
        }
    }
    zip.set_comment(seal_of(&entries)).map_err(failed)?;
    zip.finish().map_err(failed)?.flush()?;
    Ok(files::rename(&new, path)?)
}
