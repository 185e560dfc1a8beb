//! Lays out the bundles for Linux, Windows and macOS. A *bundle* is the folder that is shipped: the
//! game's pack, and the *player*, which is the engine's executable for that system.

use std::fmt::Write;

use super::tree::FileTree;
use super::{Release, icon};
use crate::diagnostic::{Diagnostic, Result};
use crate::locale::LanguageId;
use crate::tools::markup::escape;

/// Returns the Linux bundle: the `player` program, the pack, and a `.desktop` file for menus.
pub(super) fn linux(release: &Release, player: Vec<u8>) -> Result<FileTree> {
    let Release { id, stem, .. } = release;
    let mut tree = FileTree::new(format!("{stem}-linux"));
    tree.add_program(stem, player);
    release.add_pack_and_licences(&mut tree, "");
    tree.add("icon.png", icon::png(&release.icon, 256)?);

    let escape_value = |text: &str| text.replace('\\', "\\\\");
    let mut entry = format!(
        "[Desktop Entry]\nType=Application\nName={}\n",
        escape_value(release.title())
    );
    for (locale, title) in release.titles_by_locale(posix_name) {
        _ = writeln!(entry, "Name[{locale}]={}", escape_value(title));
    }
    // The folder can be anywhere, so the entry finds the program from its own path, which is %k.
    let launch_script =
        format!(r#"exec \\"\\$(dirname \\"\\$(readlink -f \\"\\${{1#file://}}\\")\\")/{stem}\\""#);
    _ = writeln!(
        entry,
        "Exec=sh -c \"{launch_script}\" sh %k\nIcon={id}\nStartupWMClass={stem}\nCategories=Game;AdventureGame;\nTerminal=false"
    );
    tree.add_program(format!("{id}.desktop"), entry);
    tree.add_program(
        "add-to-menu",
        include_str!("../../../platform/linux/add-to-menu"),
    );
    Ok(tree)
}

/// Returns the POSIX locale name of `id`, such as `pt_BR` or `sr@latin`.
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

/// Returns the Windows bundle. The game's icon, title and version are written into the `player`
/// program's resources.
pub(super) fn windows(release: &Release, player: Vec<u8>) -> Result<FileTree> {
    let with_resources = || -> std::result::Result<Vec<u8>, Box<dyn std::error::Error>> {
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
    let program = with_resources().map_err(|error| {
        Diagnostic::error(
            "no-player",
            format!("the player cannot be given its icon: {error}"),
        )
        .hint("use one that is not signed yet")
    })?;
    let mut tree = FileTree::new(format!("{}-windows", release.stem));
    tree.add_program(format!("{}.exe", release.stem), program);
    release.add_pack_and_licences(&mut tree, "");
    Ok(tree)
}

/// Returns the macOS bundle: an `.app` folder, with the title in each language.
pub(super) fn macos(release: &Release, player: Vec<u8>) -> Result<FileTree> {
    // Finder shows a translated name only if the folder has the untranslated one.
    let name = release.title().replace(['/', ':', '\\'], " ");
    let name = Some(name.trim_matches(['.', ' ']))
        .filter(|name| (1..200).contains(&name.len()))
        .unwrap_or(&release.stem);
    let mut tree = FileTree::new(format!("{name}.app"));
    tree.add_program(format!("Contents/MacOS/{}", release.stem), player);
    release.add_pack_and_licences(&mut tree, "Contents/Resources/");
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
    for (tag, title) in release.titles_by_locale(LanguageId::tag) {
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

/// Returns an XML property list that has the keys and values of `strings`, and each of `true_keys`
/// set to true.
fn property_list(strings: &[(&str, &str)], true_keys: &[&str]) -> String {
    let strings = strings
        .iter()
        .map(|(key, text)| format!("  <key>{key}</key><string>{}</string>\n", escape(text)));
    let pairs: String = strings
        .chain(
            true_keys
                .iter()
                .map(|key| format!("  <key>{key}</key><true/>\n")),
        )
        .collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n{pairs}</dict>\n</plist>\n"
    )
}
