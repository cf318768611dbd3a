//! What each type of component is for.

use crate::{Component, Screen};

/// What a component is, judging by its type. The lower-case types are those of a web page's elements.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Takes typed text.
    Field,
    /// A button, link, menu item or the like.
    Button,
    /// A toggle, check box or radio button.
    Switch,
    /// A slider or a rating.
    Slider,
    /// Wheels that are turned to choose a value.
    Picker,
    /// A canvas, web page, video or the like, on which the place of a touch matters.
    Surface,
    /// A list or the like, whose content moves through it.
    Scroller,
    /// One item of a list or grid.
    Row,
    Picture,
    Text,
    /// A spinner or a progress bar.
    Progress,
    /// A dialog, sheet, menu or the like, which lies over the page.
    Overlay,
    Toast,
    /// Only arranges or separates other components.
    Layout,
    Other,
}

impl Role {
    /// The role of a type, such as `Button`.
    #[rustfmt::skip]
    pub fn of(kind: &str) -> Self {
        match kind {
            "TextInput" | "TextArea" | "Search" | "SearchField" | "RichEditor" | "textField" => Self::Field,
            "Button" | "BackButton" | "Select" | "MenuItem" | "Option" | "Hyperlink" | "button" | "link" => Self::Button,
            "Toggle" | "Checkbox" | "CheckboxGroup" | "Radio" | "checkBox" | "radioButton" => Self::Switch,
            "Slider" | "Rating" => Self::Slider,
            "TextPicker" | "DatePicker" | "TimePicker" => Self::Picker,
            "Canvas" | "XComponent" | "Web" | "Video" | "AlphabetIndexer" | "PatternLock" | "Counter"
            | "CalendarPicker" | "NodeContainer" => Self::Surface,
            "List" | "Grid" | "WaterFlow" | "Scroll" | "Swiper" => Self::Scroller,
            "ListItem" | "GridItem" | "FlowItem" => Self::Row,
            "Image" | "SymbolGlyph" => Self::Picture,
            "Text" | "staticText" => Self::Text,
            "LoadingProgress" | "Progress" => Self::Progress,
            "Dialog" | "AlertDialog" | "ActionSheet" | "SheetWrapper" | "MenuWrapper" | "Popup" | "ModalPage"
            | "dialog" => Self::Overlay,
            "Toast" => Self::Toast,
            "" | "root" | "WindowScene" | "__Common__" | "Column" | "Row" | "Stack" | "Flex" | "RelativeContainer"
            | "GridRow" | "GridCol" | "ColumnSplit" | "RowSplit" | "SideBarContainer" | "FolderStack" | "Refresh"
            | "ListItemGroup" | "Blank" | "Divider" | "Navigation" | "NavBar" | "NavBarContent" | "NavigationContent"
            | "NavigationMenu" | "NavDestination" | "NavDestinationContent" | "TitleBar" | "ToolBar" | "Tabs"
            | "TabContent" | "TabBar" => Self::Layout,
            _ => Self::Other,
        }
    }
}

impl Component {
    pub fn role(&self) -> Role {
        Role::of(&self.kind)
    }

    /// Whether it takes typed text.
    pub fn is_editable(&self) -> bool {
        self.role() == Role::Field
    }

    /// Whether it is a field that shows dots for its text.
    pub fn is_masked(&self) -> bool {
        self.is_editable() && !self.text.is_empty() && self.text.chars().all(|c| matches!(c, '•' | '*' | '●'))
    }

    /// Whether it is a dialog, sheet, menu or the like, which lies over the page.
    pub fn is_overlay(&self) -> bool {
        self.role() == Role::Overlay
    }

    /// Whether its content moves through it.
    pub fn scrolls(&self) -> bool {
        self.role() == Role::Scroller || self.kind == "Web"
    }

    /// Whether it matters where on it a finger lands.
    pub fn is_surface(&self) -> bool {
        matches!(self.role(), Role::Surface | Role::Slider)
    }
}

impl Screen {
    /// Whether a component is made to be tapped, though a finger may not reach it now.
    pub fn is_control(&self, index: usize) -> bool {
        let node = &self.components[index];
        match node.role() {
            Role::Button | Role::Switch | Role::Field => true,
            // A dialog says that it takes taps, but only to be dismissed by them.
            Role::Overlay => false,
            _ => node.clickable || node.checkable || self.is_tab(index),
        }
    }

    /// Whether a component is one of the tabs of a tab bar.
    pub fn is_tab(&self, index: usize) -> bool {
        self.ancestors(index).next().is_some_and(|parent| self.components[parent].kind == "TabBar")
    }

    /// How many dialogs, sheets and menus are open.
    pub fn overlay_count(&self) -> usize {
        self.components.iter().filter(|node| node.is_overlay()).count()
    }
}
