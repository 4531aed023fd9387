"""Readers for mail: MIME (.eml) and Outlook (.msg)."""
