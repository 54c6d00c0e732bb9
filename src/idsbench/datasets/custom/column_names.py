"""What a column's name says about it, in the vocabularies of the common flow and packet tools."""

import re
import unicodedata
from enum import StrEnum


class Look(StrEnum):
    """Why a column is no feature, as the run's summary words it."""

    LABEL = "another label"
    ROW = "a row number"
    TIME = "a time"
    ADDRESS = "an address or port"
    CONNECTION = "a connection or session"
    ID = "an identifier"


_END = "src|dst|source|dest|destination"
_SIDE = f"{_END}|client|server|local|remote|orig|resp|sender|target|nexthop|exporter|peer"
_LAYER = (
    "l[234]|ip(v?[46])?|tcp|udp|sctp|eth|wlan|arp|bgp|transport|id|post|nap?t|xlate|x|in|out|"
    "layers|wscol|hw"
)
_PLACE = "ip(v?[46])?|addr(ess)?|mac|port|pt|host(name)?|oui|nexthop"
_UNIT = "((milli|micro|nano)?sec(ond)?s?|[mun]s|epoch|utc|sysuptime)"
# These match a name without its spaces, so that every style of joining words falls together.
_JOINED = {
    Look.CONNECTION: (
        "(tcp|udp)?(conn(ection)?|sess(ion)?|stream|conv(ersation)?|flow|community)"
        "(u?id|uuid|guid|identifier|key|hash|no|index)|uid|(tcp|udp)stream|connection|session"
    ),
    Look.TIME: (
        f".*(timestamp|datetime){_UNIT}?|t[ser]|[sl]time|unix(n?secs|time)|sysuptime|epoch"
        f"|(frame|wscol|observation|systeminit|export|collection|event|capture|utc|abs)?time"
        f"(relative|received|{_UNIT})?"
        f"|(date|time|{_END}|bidirectional|src2dst|dst2src|m(in|ax))?(flow)?"
        f"(start|end|stop|first|last)(time|seen|switched|date|ts|{_UNIT}){{1,2}}"
        "|(date|time|flow){1,2}(start|end|first|last)"
    ),
    Look.ADDRESS: (
        f"(s|d|ds)?({_SIDE}|{_LAYER}|proto){{0,4}}({_PLACE})({_SIDE}|{_PLACE}|num(ber)?|no|resolved)"
        rf"{{0,3}}\d*|({_LAYER}){{0,2}}({_END})(resolved)?\d*|(id)?(orig|resp)[hp]"
        f"|(bgp)?({_END})(ipv[46])?(as|asn|asnumber|net|prefix)"
        "|[sd][ap]|[sd]as|nhb?|[io][sd]mc|wlan([sdtr]a|bssid)"
    ),
    Look.ROW: "no|seq|rank|idx|(row|record|frame|line|serial)(no|num(ber)?|index|idx)|row|record",
    Look.ID: (
        "(row|record|event|packet|pkseq|src|ex|[sd]?ip)id|tunnelparents|tcp(seq|ack)raw"
        "|(ingress|egress)interface|(input|output)snmp"
    ),
    Look.LABEL: (
        "(is|sub|detailed)?(attack|malicious|malware|anomaly|anomalous|intrusion|benign|normal|"
        "threat)(cat|category|subcategory|type|name|flag|family|label|class)?"
        "|(sub)?(category|class)|target|verdict|groundtruth|(detailed|binary|multi)(label|class)"
    ),
}
_ID = re.compile(r"id .*|(.* )?(id|f?uids?|uuid|guid|identifier)")
_LABEL = re.compile(r"(.* )?(labels?|class)( \d+)?|label .*")
_DATE = re.compile(r"(.* )?date")
_KIND = re.compile(r"\b(type|kind|cat|category|family|group|code|tag|y)\b")
_TRAFFIC = re.compile(
    r"\b(proto(col)?|service|app(lication)?|state|flags?|flgs|history|ttl|dscp|tos|qos|icmp|"
    r"tcp|udp|dns|http|tls|ssl|mpls|ipv6|method|direction|dir|traffic class|flow label)\b"
)
_MEASURE = re.compile(
    r"(byte|octet|bit|pkt|packet)s?\b|\b(count|cnt|ct|num|len|length|size|rate|per|bps|pps|load|"
    r"throughput|dur|duration|iat|mean|avg|std|min|max|sum|total|tot|win|window)\b"
)


def look_of(name: str) -> Look | None:
    words = _words(name)
    joined = words.replace(" ", "")
    if look := next((k for k, form in _JOINED.items() if re.fullmatch(form, joined)), None):
        return look
    if _LABEL.fullmatch(words) and not describes_traffic(name):
        return Look.LABEL
    return Look.ID if _ID.fullmatch(words) else Look.TIME if _DATE.fullmatch(words) else None


def describes_traffic(name: str) -> bool:
    """A protocol's field, which may well decide the class and is still a feature."""
    return bool(_TRAFFIC.search(_words(name)))


def is_measure(name: str) -> bool:
    return bool(_MEASURE.search(_words(name)))


def names_a_kind(name: str) -> bool:
    return bool(_KIND.search(_words(name)))


def _words(name: str) -> str:
    """In lower case, with one space between the words."""
    name = re.sub("IPv(?=[46])", "Ipv", unicodedata.normalize("NFKC", name))
    parted = re.sub("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+", parted.lower()))
