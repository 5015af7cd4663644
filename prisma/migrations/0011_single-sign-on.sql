-- Who the person is at the OpenID provider. It is set once, by a verified email address.
ALTER TABLE users ADD sso_issuer text, ADD sso_subject text, ADD UNIQUE (sso_issuer, sso_subject);
