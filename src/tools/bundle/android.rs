//! The Android bundle: a Gradle project, made from the engine's template and the game's titles,
//! icon and pack (the single file that holds the game).

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::tree::FileTree;
use super::{Release, icon, player};
use crate::assets::{Assets, embedded_files};
use crate::diagnostic::Result;
use crate::locale::LanguageId;
use crate::tools::markup::escape;

/// The files that are the same in every game's project.
static TEMPLATE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/platform/android/project");

/// The name of the project's folder.
const ROOT: &str = "android";
/// The project's folder of Android resources.
const RESOURCES: &str = "app/src/main/res";
/// How the name of a resource folder for one language starts.
const LANGUAGE_FOLDER_PREFIX: &str = "values-b+";
const XML_DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n";

/// Returns the files of the Gradle project.
pub(super) fn project(release: &Release) -> Result<FileTree> {
    let mut tree = FileTree::new(ROOT);
    for (name, bytes) in embedded_files(&TEMPLATE) {
        if bytes.starts_with(b"#!") {
            tree.add_program(name, bytes)
        } else {
            tree.add(name, bytes)
        }
    }
    release.add_pack_and_licences(&mut tree, "app/src/main/assets/");
    let engine = player::engine_source().to_string_lossy().into_owned();
    let properties = [
        ("applicationId", application_id(&release.id)),
        ("versionName", release.version.clone()),
        ("versionCode", version_code(&release.version).to_string()),
        ("engine", engine),
    ];
    tree.add(
        "game.properties",
        properties
            .map(|(key, value)| format!("{key}={}\n", escape_property(&value)))
            .concat(),
    );

    tree.add(
        format!("{RESOURCES}/values/strings.xml"),
        title_resource(release.title()),
    );
    for (qualifier, title) in release.titles_by_locale(resource_qualifier) {
        tree.add(
            format!("{RESOURCES}/{LANGUAGE_FOLDER_PREFIX}{qualifier}/strings.xml"),
            title_resource(title),
        );
    }
    let offered = release
        .titles
        .iter()
        .filter(|(id, _)| id.locale().extensions.is_empty());
    let locales: String = offered
        .map(|(id, _)| format!("    <locale android:name=\"{}\" />\n", id.tag()))
        .collect();
    let config = format!(
        "{XML_DECLARATION}<locale-config xmlns:android=\"http://schemas.android.com/apk/res/android\">\n{locales}</locale-config>\n"
    );
    tree.add(format!("{RESOURCES}/xml/locales_config.xml"), config);
    for (density, side) in [
        ("m", 48),
        ("h", 72),
        ("xh", 96),
        ("xxh", 144),
        ("xxxh", 192),
    ] {
        tree.add(
            format!("{RESOURCES}/mipmap-{density}dpi/icon.png"),
            icon::png(&release.icon, side)?,
        );
    }
    Ok(tree)
}

/// Returns a `strings.xml` that gives the app the name `title`.
fn title_resource(title: &str) -> String {
    format!(
        "{XML_DECLARATION}<resources>\n    <string name=\"app_name\" formatted=\"false\">{}</string>\n</resources>\n",
        quote_resource(title)
    )
}

/// Returns the paths in the output `folder` of the translated titles that an earlier `bundle`
/// wrote, judging by their contents. That lets the title of a language that has left the game be
/// removed, even if the list of the files that `bundle` wrote is missing.
pub(super) fn generated_titles(folder: &Path) -> Vec<String> {
    let (assets, resources) = (Assets::folder(folder), format!("{ROOT}/{RESOURCES}"));
    let prefix = format!("{resources}/{LANGUAGE_FOLDER_PREFIX}");
    let template = title_resource("TITLE");
    let is_generated = |text: &str| {
        let (before, after) = template.split_once("TITLE")?;
        // A title's `<` is escaped, so one here is markup that someone has added.
        Some(!text.strip_circumfix(before, after)?.contains('<'))
    };
    let mut paths = assets.list(&resources);
    paths.retain(|path| {
        path.starts_with(&prefix)
            && path.ends_with("/strings.xml")
            && assets
                .source(path)
                .is_ok_and(|source| is_generated(&source.text) == Some(true))
    });
    paths
}

/// Makes a valid Android application id of a game's id. That needs two or more parts, each of which
/// starts with a letter and has no `-`.
fn application_id(id: &str) -> String {
    let part = |part: &str| {
        format!(
            "{}{}",
            if part.starts_with(char::is_alphabetic) {
                ""
            } else {
                "g"
            },
            part.replace('-', "_")
        )
    };
    let parts: Vec<String> = id.split('.').map(part).collect();
    format!(
        "{}{}",
        if parts.len() > 1 { "" } else { "game." },
        parts.join(".")
    )
}

/// Returns Android's version code, a number that must grow with each release: 1.2.3 gives
/// 1,002,003.
fn version_code(version: &str) -> u32 {
    let parts = version
        .split('.')
        .map(|part| part.parse().unwrap_or(0))
        .chain([0, 0]);
    parts
        .take(3)
        .fold(0, |code: u32, part: u32| code * 1000 + part)
        .max(1)
}

/// Returns the name of `id` in a resource folder's name, such as `pt+BR`. Android looks for Hebrew,
/// Indonesian and Yiddish under their obsolete codes.
fn resource_qualifier(id: &LanguageId) -> String {
    let tag = id.locale().id.to_string().replace('-', "+");
    let old = [("he", "iw"), ("id", "in"), ("yi", "ji")]
        .into_iter()
        .find(|(new, _)| id.locale().id.language.as_str() == *new);
    old.map_or(tag.clone(), |(new, old)| tag.replacen(new, old, 1))
}

/// Returns `text` as the value of a string resource. It is put in quotes, where apostrophes, spaces
/// and a leading `@` have no special meaning.
fn quote_resource(text: &str) -> String {
    format!(
        "\"{}\"",
        escape(&text.replace('\\', "\\\\").replace('"', "\\\""))
    )
}

/// Returns `text` as a value in a Java properties file. All but ASCII is escaped, since Java reads
/// these files as Latin-1 by default.
fn escape_property(text: &str) -> String {
    let unit = |unit: u16| match char::from_u32(unit.into()) {
        Some('\\') => "\\\\".to_owned(),
        Some(plain @ ' '..='~') => plain.to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    text.encode_utf16().map(unit).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_game_id_gives_a_valid_application_id() {
        assert_eq!(application_id("org.example.cafe"), "org.example.cafe");
        assert_eq!(application_id("org.2-cafe"), "org.g2_cafe");
        assert_eq!(application_id("cafe"), "game.cafe");
        assert_eq!(application_id("a..b"), "a.g.b");
    }

    #[test]
    fn version_codes_grow_with_the_version_and_start_at_one() {
        let codes = ["0", "0.0.2", "0.9", "0.10", "1.2.3", "999.999.999"].map(version_code);
        assert_eq!(codes, [1, 2, 9000, 10_000, 1_002_003, 999_999_999]);
    }
}
