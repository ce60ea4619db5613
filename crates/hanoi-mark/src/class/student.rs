//! Whose work a submission is.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Site {
    Blackboard,
    Canvas,
    Gradescope,
    Moodle,
}

#[derive(Clone)]
pub struct Student {
    /// As the course site gives it, or else the name of the student's file or folder.
    pub name: String,
    pub site: Option<Site>,
    /// The site's own id.
    pub id: Option<String>,
    pub is_late: bool,
    /// The name is a folder's, so a dot in it does not begin an extension.
    pub is_a_folder: bool,
}

impl Student {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), site: None, id: None, is_late: false, is_a_folder: false }
    }
}
