//! What a player installs: a game's pack, with a program to play it and all that a platform expects.

mod android;
mod desktop;
mod icon;
mod player;
mod tree;

use std::path::{Path, PathBuf};

use self::tree::Tree;
use super::pack::{self, Packed};
use crate::assets::Assets;
use crate::diagnostic::{Problems, Result};
use crate::game::Scope;
use crate::locale::{LanguageId, LanguageIndex};
use crate::project::Project;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Target {
    Linux,
    Windows,
    Macos,
    Android,
}

#[derive(Clone, Debug)]
pub struct Options {
    pub target: Target,
    /// The program that players get, if it is not to be looked for or built.
    pub player: Option<PathBuf>,
    pub is_forced: bool,
}

pub struct Report {
    /// What was written: a folder, and for a desktop an archive of it.
    pub made: Vec<PathBuf>,
    pub warnings: Problems,
}

/// What every platform is told of a game.
struct Release {
    id: String,
    version: String,
    /// A name for its files, in plain letters.
    stem: String,
    /// The title in each language, on one line, starting with the one for a reader of none of them.
    titles: Vec<(LanguageId, String)>,

    icon: image::RgbaImage,
    pack: Vec<u8>,
    /// By their names in the folder `licences`.
    licences: Vec<(String, Vec<u8>)>,
}

/// `stage` is told what is being done.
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
    let release = Release::of(&project, bytes)?;
    let player = || player::find(options.target, options.player.as_deref(), stage);
    let made = match options.target {
        Target::Linux => desktop::linux(&release, player()?)?.write_with_tar(folder)?,
        Target::Windows => desktop::windows(&release, player()?)?
            .write_with_zip(folder, &format!("{}-windows", release.stem))?,
        Target::Macos => desktop::macos(&release, player()?)?
            .write_with_zip(folder, &format!("{}-macos", release.stem))?,
        Target::Android => vec![android::write(&release, folder)?],
    };
    Ok(Report { made, warnings })
}

impl Release {
    fn of(project: &Project, pack: Vec<u8>) -> Result<Self> {
        let (game, languages, vars) = (
            &project.game,
            project.languages(),
            project.game.initial_vars(),
        );
        let title = |index: LanguageIndex| {
            let text = project
                .line(index, game.title, Scope::at_start(game, &vars))
                .text;
            (
                languages[index].id.clone(),
                text.replace(char::is_control, " ").trim().to_owned(),
            )
        };
        let usual = languages.negotiate::<&str>(&[]);
        let titles: Vec<_> = [usual]
            .into_iter()
            .chain(languages.indices().filter(|&index| index != usual))
            .map(title)
            .collect();
        let plain = icu_normalizer::DecomposingNormalizerBorrowed::new_nfd()
            .normalize(&titles[0].1)
            .to_lowercase();
        let words = plain
            .split_whitespace()
            .map(|word| word.replace(|c: char| !c.is_ascii_alphanumeric(), ""))
            .filter(|word| !word.is_empty());
        let stem = Some(words.take(8).collect::<Vec<_>>().join("-"))
            .filter(|stem| (2..=80).contains(&stem.len()) && stem != "licences");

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
            licences.push((
                name.trim_start_matches("data/").replace('/', "-"),
                pack::read(&project.assets, name)?.into_owned(),
            ));
        }
        Ok(Self {
            id: game.id.clone(),
            version: game.version.clone(),
            stem: stem.unwrap_or_else(|| game.id.clone()),
            titles,

            icon: icon::of(project)?,
            pack,
            licences,
        })
    }

    fn title(&self) -> &str {
        &self.titles[0].1
    }

    /// Adds the pack and the licences to `tree`, in `folder`.
    fn put_in(&self, tree: &mut Tree, folder: &str) {
        tree.add(
            format!("{folder}{}", crate::project::SHIPPED_NAME),
            self.pack.clone(),
        );
        self.licences
            .iter()
            .for_each(|(name, text)| tree.add(format!("{folder}licences/{name}"), text.clone()));
    }

    /// The title for each of the names that `name` gives a language, the most general name
    /// included. A system that asks for `fr` gets what a player with that language would.
    fn titles_by(
        &self,
        name: impl Fn(&LanguageId) -> String,
    ) -> std::collections::BTreeMap<String, &str> {
        let mut named = std::collections::BTreeMap::new();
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
