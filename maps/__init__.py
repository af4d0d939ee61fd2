"""The bundled maps. This file makes the folder installable as snakeduel.maps."""
