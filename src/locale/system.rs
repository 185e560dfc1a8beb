//! The languages that the player has told their system they read.

/// Returns the system's preferred languages, best first.
#[cfg(any(windows, target_vendor = "apple"))]
pub fn system_languages() -> Vec<String> {
    sys_locale::get_locales().collect()
}

/// Returns the system's preferred languages, best first: those in `LANGUAGE`, then the first that
/// is set of `LC_ALL`, `LC_MESSAGES` and `LANG`.
///
/// On Android the activity sets `LANGUAGE`, since only it knows the language chosen for this app.
///
/// SDL and `sys-locale` are not used here. Both lose the `@latin` of `sr_RS.UTF-8@latin`, and both
/// report `LANG` even when `LC_ALL` overrides it.
#[cfg(not(any(windows, target_vendor = "apple")))]
pub fn system_languages() -> Vec<String> {
    let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
    let list = variable("LANGUAGE").unwrap_or_default();
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .find_map(variable);
    list.split(':').map(str::to_owned).chain(locale).collect()
}
