//! `cutcard-site MODULES FOLDER` puts the static site together in FOLDER, from the pages, the files
//! in `site/`, and the WebAssembly modules that `scripts/wasm` has built in MODULES.
//!
//! All that the pages load is in one folder, named by its contents. So no cache, of a browser or of
//! a host, can give a page some files of one release and some of another.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use base64::prelude::{BASE64_STANDARD, Engine};
use cutcard_web::{Asset, Page};
use serde_json::json;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

const SITE: &str = env!("CARGO_MANIFEST_DIR");
const PAGES: [&str; 4] = ["", "table", "learn", "lab"];
/// The folders of the pages that need a server.
const LEFT_OUT: [&str; 4] = ["me/", "pit/", "room/", "tv/"];
/// A release's folder is this and twelve hexadecimal digits.
const RELEASE: &str = "release-";

/// Each file's bytes, by its path.
type Files = BTreeMap<String, Vec<u8>>;
type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let Ok([modules, folder]) =
        <[PathBuf; 2]>::try_from(Vec::from_iter(env::args_os().skip(1).map(PathBuf::from)))
    else {
        return Err("usage: cutcard-site MODULES FOLDER".into());
    };
    let assets = assets(&modules)?;
    let worker = fs::read_to_string(Path::new(SITE).join("service-worker/main.js"))?;
    let mut hash = Sha256::new_with_prefix(&worker);
    for (path, bytes) in assets.iter().chain(&around(RELEASE)?) {
        hash.update(path);
        hash.update(Sha256::digest(bytes));
    }
    let release = format!("{RELEASE}{:.12}", hex::encode(hash.finalize()));
    let assets =
        Files::from_iter(assets.into_iter().map(|(path, it)| (format!("{release}/{path}"), it)));

    let integrity = |bytes| format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(bytes)));
    let files = BTreeMap::from_iter(assets.iter().map(|(path, bytes)| (path, integrity(bytes))));
    let pages = PAGES.map(|name| format!("./{name}/").replace("//", "/"));
    let listing = json!({ "folder": release, "files": files, "pages": pages });
    let worker = format!("const RELEASE = {listing};\n\n{worker}");

    // In this order, a folder that is being served is whole at every moment.
    write(&folder, &assets)?;
    write(&folder, &around(&release)?)?;
    fs::write(folder.join("service-worker.js"), worker)?;
    remove_other_releases(&folder, &release)
}

/// What goes into the release's folder.
fn assets(modules: &Path) -> Outcome<Files> {
    let wanted = Asset::paths().filter(|path| !LEFT_OUT.iter().any(|it| path.starts_with(it)));
    let read = wanted.filter_map(|path| Some((path.to_string(), Asset::at(&path)?.data.into())));
    let mut files = Files::from_iter(read);
    for from in [&*Path::new(SITE).join("web"), modules] {
        for entry in WalkDir::new(from) {
            let entry = entry?;
            if entry.file_type().is_file() {
                let path = entry.path().strip_prefix(from)?.to_string_lossy().replace('\\', "/");
                files.insert(path, fs::read(entry.path())?);
            }
        }
    }
    // Jekyll, which some hosts run, would turn Markdown into HTML.
    files.retain(|path, _| !path.ends_with(".d.ts") && !path.ends_with(".md"));
    Ok(files)
}

/// The pages, whose addresses stay the same from one release to the next.
fn around(release: &str) -> Outcome<Files> {
    let head = fs::read_to_string(Path::new(SITE).join("head.html"))?;
    let pages = PAGES.into_iter().map(|name| {
        let (path, up) =
            if name.is_empty() { (String::new(), ".") } else { (format!("{name}/"), "..") };
        let (assets, page) = (format!("{up}/{release}"), Page::named(name).ok_or(name)?);
        let html = page.html(&assets, &head.replace("{{assets}}", &assets).replace("{{root}}", up));
        Ok((path + "index.html", html.into_bytes()))
    });
    let manifest = fs::read_to_string(Path::new(SITE).join("manifest.json"))?;
    pages
        .chain([Ok(("manifest.json".into(), manifest.replace("{{assets}}", release).into()))])
        .collect()
}

fn write(folder: &Path, files: &Files) -> Outcome<()> {
    for (path, bytes) in files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(&path, bytes).map_err(|cause| format!("{}: {cause}", path.display()))?;
    }
    Ok(())
}

fn remove_other_releases(folder: &Path, release: &str) -> Outcome<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_ours =
            name.starts_with(RELEASE) && entry.path().join("pool/cutcard_bg.wasm").exists();
        if is_ours && name != release {
            fs::remove_dir_all(entry.path())?;
        }
    }
    Ok(())
}
