"""The workbench of an edition, as the files of a site. Nothing here is sent to the browser."""
