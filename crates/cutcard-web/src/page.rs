//! Each page's HTML, from the template that all of them share.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

static PAGES: LazyLock<HashMap<&str, Page>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../web/pages/pages.json")).expect("the pages are valid")
});

/// What one page puts into the template.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    title: String,
    styles: Vec<String>,
    /// Images to preload.
    #[serde(default)]
    images: Vec<String>,
    script: String,
    /// The `cutcard` command to suggest to a browser that has no JavaScript.
    command: String,
}

impl Page {
    /// The page whose path starts with this segment. The lobby's is empty.
    pub fn named(name: &str) -> Option<&'static Page> {
        PAGES.get(name)
    }

    /// Its HTML, where the other files are in the folder `assets` and `head` has any more tags.
    pub fn html(&self, assets: &str, head: &str) -> String {
        let style = |href| format!(r#"<link rel="stylesheet" href="{assets}{href}" />"#);
        let image = |href| format!(r#"<link rel="preload" href="{assets}{href}" as="image" />"#);
        let links = self.styles.iter().map(style).chain(self.images.iter().map(image));
        let tags = links.chain(head.lines().map(str::to_owned));
        include_str!("../web/pages/template.html")
            .replace("{{title}}", &self.title)
            .replace("{{assets}}", assets)
            .replace("{{links}}", &tags.collect::<Vec<_>>().join("\n    "))
            .replace("{{script}}", &self.script)
            .replace("{{command}}", &self.command)
    }
}
