//! `dragoman bundle`: makes what a player installs. A bundle is the game's pack, a program to play
//! it, and the icons, names and licences that a platform expects.

mod android;
mod desktop;
mod icon;
mod output;
mod player;
mod tree;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use self::output::Bundle;
use self::tree::{ArchiveFormat, FileTree};
use super::pack::{self, Packed};
use crate::assets::Assets;
use crate::diagnostic::{Problems, Result};
use crate::game::MessageValues;
use crate::locale::{LanguageId, LanguageIndex};
use crate::project::Project;

/// The platform that a bundle is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Target {
    Linux,
    Windows,
    Macos,
    Android,
}

/// What kind of bundle to make.
#[derive(Clone, Debug)]
pub struct Options {
    pub target: Target,
    /// The *player* to ship: the engine's executable. With `None`, one is looked for or built.
    pub player: Option<PathBuf>,
    /// Whether to pack lines that are not synced or are under review.
    pub is_forced: bool,
}

/// What [`run`] did.
pub struct Report {
    /// The bundle's folder, and for a desktop platform an archive of it.
    pub made: Vec<PathBuf>,
    /// Other files in a desktop bundle's folder, which were left there and are not in the archive.
    pub other_files: Vec<PathBuf>,
    /// The warnings of `check`, which did not stop the bundle.
    pub warnings: Problems,
}

/// The parts of a game that every platform's bundle is made from.
struct Release {
    id: String,
    version: String,
    /// The base of the bundle's file names, in small ASCII letters.
    stem: String,
    /// The title in each language, on one line. The first is in the default language, which a
    /// player gets who reads none of them.
    titles: Vec<(LanguageId, String)>,
    /// The icon, which is square.
    icon: image::RgbaImage,
    /// The bytes of the game's pack.
    pack: Vec<u8>,
    /// Each licence file's name in the bundle's folder `licences`, and its contents.
    licences: Vec<(String, Vec<u8>)>,
}

/// Checks and packs the game, and writes its bundle into `folder`. `stage` is called with a
/// description of each step as it starts.
pub fn run(
    assets: &Assets,
    folder: &Path,
    options: &Options,
    stage: &(dyn Fn(&str) + Sync),
) -> Result<Report> {
    let Packed {
        bytes,
        project,
        warnings,
    } = pack::run(
        assets,
        &pack::Options {
            language: None,
            is_forced: options.is_forced,
        },
        stage,
    )?;
    let release = Release::new(&project, bytes)?;
    let player = || player::find_or_build(options.target, options.player.as_deref(), stage);
    let archived = |tree: FileTree, ending: &str, format: ArchiveFormat| -> Result<Bundle> {
        stage("making the archive");
        Ok(Bundle {
            archive: Some((format!("{}-{ending}", release.stem), tree.archive(format)?)),
            tree,
            recognised: Vec::new(),
        })
    };
    let bundle = match options.target {
        Target::Linux => archived(
            desktop::linux(&release, player()?)?,
            "linux.tar.gz",
            ArchiveFormat::TarGz,
        )?,
        Target::Windows => archived(
            desktop::windows(&release, player()?)?,
            "windows.zip",
            ArchiveFormat::Zip,
        )?,
        Target::Macos => archived(
            desktop::macos(&release, player()?)?,
            "macos.zip",
            ArchiveFormat::Zip,
        )?,
        Target::Android => Bundle {
            tree: android::project(&release)?,
            archive: None,
            recognised: android::generated_titles(folder),
        },
    };
    stage("writing the bundle");
    bundle.write(folder)?;

    let mut report = Report {
        made: vec![folder.join(&bundle.tree.root)],
        other_files: Vec::new(),
        warnings,
    };
    // An Android project has no archive, and is meant to gain files as it is built.
    if let Some((name, _)) = &bundle.archive {
        report.made.push(folder.join(name));
        let others = bundle.other_files(folder);
        report.other_files = others.iter().map(|path| folder.join(path)).collect();
    }
    Ok(report)
}

impl Release {
    /// Gathers the titles, icon and licences of `project`, whose pack is `pack`.
    fn new(project: &Project, pack: Vec<u8>) -> Result<Self> {
        let (game, languages, vars) = (
            &project.game,
            project.languages(),
            project.game.initial_vars(),
        );
        let title = |index: LanguageIndex| {
            let text = project
                .line(index, game.title, MessageValues::at_start(game, &vars))
                .text;
            (
                languages[index].id.clone(),
                text.replace(char::is_control, " ").trim().to_owned(),
            )
        };
        let default_language = languages.negotiate::<&str>(&[]);
        let titles: Vec<_> = [default_language]
            .into_iter()
            .chain(
                languages
                    .indices()
                    .filter(|&index| index != default_language),
            )
            .map(title)
            .collect();
        let stem = file_stem(&titles[0].1);
        let mut licences = vec![
            (
                "dragoman-MIT.txt".to_owned(),
                include_bytes!("../../../LICENSE-MIT").to_vec(),
            ),
            (
                "dragoman-third-party.txt".to_owned(),
                include_bytes!("../../../platform/THIRD-PARTY.txt").to_vec(),
            ),
        ];
        for name in project
            .assets
            .top_files()
            .iter()
            .chain(&*project.files)
            .filter(|name| pack::is_licence(name))
        {
            // Names can clash once folders are dropped, as `LICENSE` and `data/LICENSE` do.
            let mut flat_name = name.trim_start_matches("data/").replace('/', "-");
            while licences
                .iter()
                .any(|(taken, _)| taken.eq_ignore_ascii_case(&flat_name))
            {
                flat_name.insert_str(0, "data-");
            }
            licences.push((flat_name, pack::read(&project.assets, name)?.into_owned()));
        }
        Ok(Self {
            id: game.id.clone(),
            version: game.version.clone(),
            stem: stem.unwrap_or_else(|| game.id.clone()),
            titles,
            icon: icon::load(project)?,
            pack,
            licences,
        })
    }

    /// Returns the title in the default language.
    fn title(&self) -> &str {
        &self.titles[0].1
    }

    /// Adds the pack and the licences to `tree`, in `folder`, which is empty or ends in `/`.
    fn add_pack_and_licences(&self, tree: &mut FileTree, folder: &str) {
        tree.add(
            format!("{folder}{}", crate::project::BUNDLED_PACK_NAME),
            self.pack.clone(),
        );
        for (name, text) in &self.licences {
            tree.add(format!("{folder}licences/{name}"), text.clone());
        }
    }

    /// Returns the titles by locale, where `name` gives the platform's name for a language. Each
    /// language is also listed without its region, so a system that asks for `fr` gets the title
    /// that a French player would see. Private languages, such as `en-x-pirate`, are left out.
    fn titles_by_locale(&self, name: impl Fn(&LanguageId) -> String) -> BTreeMap<String, &str> {
        let mut named = BTreeMap::new();
        for (id, title) in self
            .titles
            .iter()
            .filter(|(id, _)| id.locale().extensions.is_empty())
        {
            named.insert(name(id), title.as_str());
            let general = id.general();
            let nearest = self
                .titles
                .iter()
                .filter_map(|(other, title)| Some((general.distance(other)?, title)))
                .min();
            named
                .entry(name(&general))
                .or_insert(nearest.map_or(title, |(_, title)| title));
        }
        named
    }
}

/// Makes a file name of `title`, such as `in-other-words`. Returns `None` if it has too few ASCII
/// letters or too many, or if the program would get the name of the folder of licences.
fn file_stem(title: &str) -> Option<String> {
    // Decomposing parts a letter from its accent, so that é gives e.
    let plain = icu_normalizer::DecomposingNormalizerBorrowed::new_nfd()
        .normalize(title)
        .to_lowercase();
    let words = plain
        .split_whitespace()
        .map(|word| word.replace(|c: char| !c.is_ascii_alphanumeric(), ""))
        .filter(|word| !word.is_empty());
    Some(words.take(8).collect::<Vec<_>>().join("-"))
        .filter(|stem| (2..=80).contains(&stem.len()) && stem != "licences")
}
