site_name: mhcalc
site_description: Monty Hall and other two-player games, with every result computed exactly.
docs_dir: docs_src
use_directory_urls: false  # so that the site also opens from disk

theme:
  name: material
  font: false  # so that it asks no other host for anything
  logo: assets/logo.svg
  favicon: assets/favicon.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.indexes
    - navigation.sections
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: Switch to the dark theme}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/white-balance-sunny, name: Switch to the light theme}

extra_css: [assets/site.css]

plugins:
  - search:
      # Keeps 2/3 and 1SS whole.
      separator: '[\s,:;!?=\[\]()"`]+|\.(?!\d)|(?<=[a-z])-(?=[a-z])'
  - mhcalc:
      names:
        - mhcalc.studies
        - mhcalc.studies.beyond
        - mhcalc.games.casebook
        - mhcalc.working.widgets_show
        - mhcalc.publish.reference

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - footnotes
  - md_in_html
  - pymdownx.details
  - pymdownx.superfences
  - pymdownx.tabbed:
      alternate_style: true
  - smarty:
      smart_dashes: false
  - toc:
      permalink: true
