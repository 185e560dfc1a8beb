//! The folders for Linux, Windows and macOS.

use std::fmt::Write;

use super::tree::Tree;
use super::{Release, icon};
use crate::diagnostic::{Diagnostic, Result};
use crate::locale::LanguageId;
use crate::tools::markup::escape;

pub(super) fn linux(release: &Release, player: Vec<u8>) -> Result<Tree> {
    let Release { id, stem, .. } = release;
    let mut tree = Tree::new(format!("{stem}-linux"));
    tree.add_program(stem, player);
    release.put_in(&mut tree, "");
    tree.add("icon.png", icon::png(&release.icon, 256)?);

    let value = |text: &str| text.replace('\\', "\\\\");
    let mut entry = format!(
        "[Desktop Entry]\nType=Application\nName={}\n",
        value(release.title())
    );
    for (locale, title) in release.titles_by(posix_name) {
        _ = writeln!(entry, "Name[{locale}]={}", value(title));
    }
    // The folder can be anywhere, so the entry finds the program by its own place, which is %k.
    let start =
        format!(r#"exec \\"\\$(dirname \\"\\$(readlink -f \\"\\${{1#file://}}\\")\\")/{stem}\\""#);
    _ = writeln!(
        entry,
        "Exec=sh -c \"{start}\" sh %k\nIcon={id}\nStartupWMClass={stem}\nCategories=Game;AdventureGame;\nTerminal=false"
    );
    tree.add_program(format!("{id}.desktop"), entry);
    tree.add_program(
        "add-to-menu",
        include_str!("../../../platform/linux/add-to-menu"),
    );
    Ok(tree)
}

/// Such as `pt_BR` or `sr@latin`.
fn posix_name(id: &LanguageId) -> String {
    let id = &id.locale().id;
    let script = id.script.as_ref().map_or("", |script| script.as_str());
    let region = id.region.map(|region| region.to_string()).or(match script {
        "Hans" => Some("CN".to_owned()),
        "Hant" => Some("TW".to_owned()),
        _ => None,
    });
    let modifier = match script {
        "Latn" => "@latin",
        "Cyrl" => "@cyrillic",
        _ => "",
    };
    format!(
        "{}{}{modifier}",
        id.language,
        region
            .map(|region| format!("_{region}"))
            .unwrap_or_default()
    )
}

pub(super) fn windows(release: &Release, player: Vec<u8>) -> Result<Tree> {
    let dressed = || -> std::result::Result<Vec<u8>, Box<dyn std::error::Error>> {
        let mut program = editpe::Image::parse(&player)?;
        let mut resources = program.resource_directory().cloned().unwrap_or_default();
        resources.set_main_icon(image::DynamicImage::from(release.icon.clone()))?;
        let strings = [
            ("FileDescription", release.title()),
            ("ProductName", release.title()),
            ("ProductVersion", &release.version),
        ];
        let strings = strings
            .into_iter()
            .map(|(key, text)| (key.to_owned(), text.to_owned()))
            .collect();
        resources.set_version_info(&editpe::VersionInfo {
            // For no language in particular, in Unicode.
            strings: vec![editpe::VersionStringTable {
                key: "000004b0".to_owned(),
                strings,
            }],
            vars: vec![editpe::types::VersionU16 {
                major: 0,
                minor: 0x04b0,
            }],
            ..Default::default()
        })?;
        program.set_resource_directory(resources)?;
        Ok(program.data().to_vec())
    };
    let program = dressed().map_err(|error| {
        Diagnostic::error(
            "no-player",
            format!("the player cannot be given its icon: {error}"),
        )
        .hint("use one that is not signed yet")
    })?;
    let mut tree = Tree::new(format!("{}-windows", release.stem));
    tree.add_program(format!("{}.exe", release.stem), program);
    release.put_in(&mut tree, "");
    Ok(tree)
}

pub(super) fn macos(release: &Release, player: Vec<u8>) -> Result<Tree> {
    // Finder shows a translated name only if the folder has the untranslated one.
    let name = release.title().replace(['/', ':', '\\'], " ");
    let name = Some(name.trim_matches(['.', ' ']))
        .filter(|name| (1..200).contains(&name.len()))
        .unwrap_or(&release.stem);
    let mut tree = Tree::new(format!("{name}.app"));
    tree.add_program(format!("Contents/MacOS/{}", release.stem), player);
    release.put_in(&mut tree, "Contents/Resources/");
    tree.add("Contents/Resources/icon.icns", icon::icns(&release.icon)?);

    let strings = [
        ("CFBundleDevelopmentRegion", &*release.titles[0].0.tag()),
        ("CFBundleDisplayName", name),
        ("CFBundleExecutable", &release.stem),
        ("CFBundleIconFile", "icon"),
        ("CFBundleIdentifier", &release.id.replace('_', "-")),
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundleName", name),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleShortVersionString", &release.version),
        ("CFBundleVersion", &release.version),
        (
            "LSApplicationCategoryType",
            "public.app-category.adventure-games",
        ),
    ];
    tree.add(
        "Contents/Info.plist",
        property_list(
            &strings,
            &["LSHasLocalizedDisplayName", "NSHighResolutionCapable"],
        ),
    );
    for (tag, title) in release.titles_by(LanguageId::tag) {
        let names = property_list(
            &[("CFBundleDisplayName", title), ("CFBundleName", title)],
            &[],
        );
        tree.add(
            format!("Contents/Resources/{tag}.lproj/InfoPlist.strings"),
            names,
        );
    }
    Ok(tree)
}

fn property_list(strings: &[(&str, &str)], truths: &[&str]) -> String {
    let strings = strings
        .iter()
        .map(|(key, text)| format!("  <key>{key}</key><string>{}</string>\n", escape(text)));
    let pairs: String = strings
        .chain(
            truths
                .iter()
                .map(|key| format!("  <key>{key}</key><true/>\n")),
        )
        .collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n{pairs}</dict>\n</plist>\n"
    )
}
